add_subdirectory(mapload)
sightline_library(match FOLDERS match LINKS bot mapload protocol transport)
sightline_library(record FOLDERS record LINKS cli recording)
