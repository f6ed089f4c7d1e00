if(SIGHTLINE_CLIENT)
  sightline_tests(. LINKS ui)
endif()
