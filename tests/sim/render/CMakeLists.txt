if(SIGHTLINE_CLIENT)
  sightline_tests(. LINKS render session)
endif()
