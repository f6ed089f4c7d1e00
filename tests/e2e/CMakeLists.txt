# Each NAME_test.sh here or in a folder below drives the real programs, and is a test of its own.
file(GLOB_RECURSE scripts CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *_test.sh)
if(NOT SIGHTLINE_CLIENT)
  list(FILTER scripts EXCLUDE REGEX "^window/")
endif()

foreach(script IN LISTS scripts)
  string(REGEX REPLACE "_test\\.sh$" "" test "e2e/${script}")
  add_test(NAME ${test} COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/${script}"
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  set_tests_properties(${test} PROPERTIES
    ENVIRONMENT "SIGHTLINE_BUILD=${PROJECT_BINARY_DIR}" SKIP_RETURN_CODE 77 TIMEOUT 300)
endforeach()
