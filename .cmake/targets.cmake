# How a folder becomes a target. Sources are globbed, so a new file needs no line in CMake.
find_package(PkgConfig REQUIRED)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

# sightline_library(NAME FOLDERS folder... [LINKS target...])
# A static library of the C files directly in those folders, apart from main.c.
function(sightline_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;LINKS")
  list(TRANSFORM arg_FOLDERS APPEND "/*.c" OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  list(FILTER sources EXCLUDE REGEX "/main\\.c$")
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC "${PROJECT_SOURCE_DIR}")
  target_link_libraries(${name} PUBLIC ${arg_LINKS})
endfunction()

# sightline_program(NAME LINKS target...)
# An installed program whose only source is the current folder's main.c, and its manual page.
function(sightline_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LINKS")
  add_executable(${name} main.c)
  target_link_libraries(${name} PRIVATE ${arg_LINKS})
  string(REPLACE "sightline-" "" component "${name}")
  install(TARGETS ${name} COMPONENT ${component})
  if(NOT CMAKE_CROSSCOMPILING)
    set(page "${PROJECT_BINARY_DIR}/${name}.6")
    add_custom_command(TARGET ${name} POST_BUILD VERBATIM
      COMMAND "${CMAKE_COMMAND}" "-DPROGRAM=$<TARGET_FILE:${name}>" "-DPAGE=${page}"
        -P "${PROJECT_SOURCE_DIR}/.cmake/manual.cmake")
    install(FILES "${page}.gz" DESTINATION "${CMAKE_INSTALL_MANDIR}/man6" COMPONENT ${component})
  endif()
endfunction()

# sightline_tests(FOLDER LINKS target...)
# Each NAME_test.c in the folder becomes a cmocka program and a CTest test, named by its path.
function(sightline_tests folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LINKS")
  file(GLOB sources CONFIGURE_DEPENDS "${folder}/*_test.c")
  foreach(source IN LISTS sources)
    file(RELATIVE_PATH path "${PROJECT_SOURCE_DIR}/tests" "${source}")
    string(REGEX REPLACE "_test\\.c$" "" test "${path}")
    string(REPLACE "/" "_" target "${test}_test")
    add_executable(${target} "${source}")
    set_target_properties(${target} PROPERTIES
      RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
    target_link_libraries(${target} PRIVATE test_check ${arg_LINKS})
    add_test(NAME ${test} COMMAND ${target} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
    set_tests_properties(${test} PROPERTIES TIMEOUT 300)
  endforeach()
endfunction()
