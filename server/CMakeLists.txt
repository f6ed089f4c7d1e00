if(TARGET game)
  add_subdirectory(mapload)
endif()
