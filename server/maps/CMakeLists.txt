pkg_check_modules(MAPLOAD_LIBRARIES REQUIRED IMPORTED_TARGET GLOBAL
  jansson libxml-2.0 zlib libzstd libsodium)
sightline_library(mapload FOLDERS . generator kit tiled
  LINKS game platform PkgConfig::MAPLOAD_LIBRARIES)
target_compile_definitions(mapload PRIVATE ZLIB_CONST)

# The shipped maps are compiled in, so that an installed server needs no data files.
file(GLOB maps CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/server/maps/shipped/*.tmx")
set(embedder "${CMAKE_CURRENT_SOURCE_DIR}/embed_maps.cmake")
add_custom_command(OUTPUT shipped.c
  COMMAND "${CMAKE_COMMAND}" "-DMAPS=${maps}" -DOUTPUT=shipped.c -P "${embedder}"
  DEPENDS ${maps} "${embedder}"
  VERBATIM)
target_sources(mapload PRIVATE shipped.c)
