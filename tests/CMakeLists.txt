if(NOT SIGHTLINE_TESTS)
  return()
endif()

pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
add_library(test_check INTERFACE)
target_link_libraries(test_check INTERFACE base PkgConfig::CMOCKA)
sightline_library(puppet FOLDERS support/puppet LINKS protocol secure)

add_subdirectory(fuzz)

# Each test folder names what it may link in its own CMakeLists.txt.
file(GLOB suites CONFIGURE_DEPENDS unit/*/CMakeLists.txt sim/*/CMakeLists.txt e2e/CMakeLists.txt browser/CMakeLists.txt
  release/CMakeLists.txt structure/CMakeLists.txt bench/*/CMakeLists.txt)
foreach(suite IN LISTS suites)
  get_filename_component(folder "${suite}" DIRECTORY)
  add_subdirectory("${folder}")
endforeach()
