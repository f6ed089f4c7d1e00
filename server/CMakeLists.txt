add_subdirectory(mapload)
pkg_check_modules(UTF8PROC REQUIRED IMPORTED_TARGET libutf8proc)
sightline_library(match FOLDERS match LINKS bot mapload protocol transport PkgConfig::UTF8PROC)
sightline_library(record FOLDERS record LINKS cli recording)

# Everything round the core that needs a clock, a socket or a file.
pkg_check_modules(HOST_LIBRARIES REQUIRED IMPORTED_TARGET inih jansson libmicrohttpd)
sightline_library(host FOLDERS app config console io loop status
  LINKS cli discovery match record PkgConfig::HOST_LIBRARIES)
sightline_program(sightline-server LINKS host)
