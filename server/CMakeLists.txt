add_subdirectory(maps)
add_subdirectory(web)
sightline_library(match FOLDERS match LINKS bot mapload recording secure sim)
sightline_library(record FOLDERS record LINKS platform recording)

# Everything round the core that needs a clock, a socket or a file.
pkg_check_modules(HOST_LIBRARIES REQUIRED IMPORTED_TARGET jansson libedit)
sightline_library(host FOLDERS admin app config io loop status venue
  LINKS platform discovery match record session web PkgConfig::HOST_LIBRARIES)
sightline_program(sightline-server LINKS host)

add_subdirectory(soak)
