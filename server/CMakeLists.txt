add_subdirectory(maps)
pkg_check_modules(UTF8PROC REQUIRED IMPORTED_TARGET libutf8proc)
sightline_library(match FOLDERS match LINKS bot mapload protocol sim transport PkgConfig::UTF8PROC)
sightline_library(record FOLDERS record LINKS platform recording)

# Everything round the core that needs a clock, a socket or a file.
pkg_check_modules(HOST_LIBRARIES REQUIRED IMPORTED_TARGET inih jansson libmicrohttpd)
sightline_library(host FOLDERS admin app config io loop status
  LINKS platform discovery match record transport_enet PkgConfig::HOST_LIBRARIES)
sightline_program(sightline-server LINKS host)

add_subdirectory(soak)
