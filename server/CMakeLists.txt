add_subdirectory(mapload)
