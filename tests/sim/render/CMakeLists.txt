if(SIGHTLINE_CLIENT)
  sightline_tests(. LINKS mapload render session)
endif()
