sightline_tests(. LINKS test_rig replay platform transport_enet)

if(SIGHTLINE_CLIENT)
  sightline_tests(window LINKS client)
endif()

add_test(NAME release/numbers COMMAND bash tests/release/numbers_test.sh
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
set_tests_properties(release/numbers PROPERTIES ENVIRONMENT "SIGHTLINE_BUILD=${PROJECT_BINARY_DIR}")
