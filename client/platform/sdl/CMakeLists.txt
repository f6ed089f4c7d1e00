pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET GLOBAL sdl2)
# SDL.h would otherwise bring in every SIMD header, which is most of the cost of compiling it.
target_compile_definitions(PkgConfig::SDL2 INTERFACE SDL_DISABLE_IMMINTRIN_H)
pkg_check_modules(DESKTOP REQUIRED IMPORTED_TARGET GLOBAL
  SDL2_mixer fontconfig freetype2 fribidi harfbuzz jansson)

sightline_library(platform_sdl FOLDERS . raster
  LINKS input platform discovery protocol transport_enet PkgConfig::SDL2 PkgConfig::DESKTOP)

sightline_program(sightline LINKS client)
# It hosts by starting the server that stands beside it.
add_dependencies(sightline sightline-server)
