# Each NAME.test.js drives real browsers against the real server. What they test runs in the browser,
# so a sanitizer build would only repeat them.
if(NOT SIGHTLINE_PAGE OR NOT SIGHTLINE_CLIENT OR SIGHTLINE_SANITIZE)
  return()
endif()

file(GLOB scripts CONFIGURE_DEPENDS *.test.js)
foreach(script IN LISTS scripts)
  get_filename_component(name "${script}" NAME_WE)
  add_test(NAME browser/${name} COMMAND bash tests/browser/in_own_network.sh node "${script}"
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  # A browser that draws in software takes the whole machine.
  set_tests_properties(browser/${name} PROPERTIES RUN_SERIAL ON SKIP_RETURN_CODE 77 TIMEOUT 400
    ENVIRONMENT "SIGHTLINE_BUILD=${PROJECT_BINARY_DIR}")
endforeach()
