if(SIGHTLINE_CLIENT)
  sightline_tests(. LINKS input)
endif()
