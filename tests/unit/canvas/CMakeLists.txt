if(SIGHTLINE_CLIENT)
  sightline_tests(. LINKS canvas)
endif()
