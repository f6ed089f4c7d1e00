if(SIGHTLINE_CLIENT)
  sightline_tests(. LINKS app)
endif()
