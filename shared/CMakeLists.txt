sightline_library(base FOLDERS base LINKS m)
