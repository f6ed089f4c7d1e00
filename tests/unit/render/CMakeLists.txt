if(SIGHTLINE_CLIENT)
  sightline_tests(. LINKS hud)
endif()
