if(SIGHTLINE_CLIENT)
  sightline_tests(. LINKS audio hud sim)
endif()
