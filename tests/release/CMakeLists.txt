sightline_tests(. LINKS test_rig replay platform)

if(SIGHTLINE_CLIENT)
  sightline_tests(window LINKS app)
endif()
