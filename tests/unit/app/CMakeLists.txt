if(SIGHTLINE_CLIENT)
  sightline_tests(. LINKS client)
endif()
