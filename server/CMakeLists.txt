add_subdirectory(mapload)
sightline_library(match FOLDERS match LINKS bot mapload protocol transport)
