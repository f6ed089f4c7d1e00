sightline_library(replay FOLDERS replay LINKS recording session)

if(NOT SIGHTLINE_CLIENT)
  return()
endif()

pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET GLOBAL sdl2)
# SDL.h would otherwise bring in every SIMD header, which is most of the cost of compiling it.
target_compile_definitions(PkgConfig::SDL2 INTERFACE SDL_DISABLE_IMMINTRIN_H)
pkg_check_modules(FONTS REQUIRED IMPORTED_TARGET GLOBAL fontconfig freetype2 fribidi harfbuzz)
pkg_check_modules(UTF8PROC REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(MIXER REQUIRED IMPORTED_TARGET GLOBAL SDL2_mixer)

# The desktop's side of platform/platform.h, and the only part of the client that may link these.
sightline_library(platform_sdl FOLDERS platform/sdl
  LINKS platform discovery transport_enet PkgConfig::SDL2 PkgConfig::FONTS PkgConfig::MIXER)

sightline_library(canvas FOLDERS canvas LINKS math platform_sdl PkgConfig::UTF8PROC)
sightline_library(render FOLDERS render render/figures render/layers LINKS canvas game)
sightline_library(hud FOLDERS hud hud/elements LINKS render)
sightline_library(audio FOLDERS audio LINKS render)

pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET GLOBAL jansson)
sightline_library(input FOLDERS input LINKS game PkgConfig::SDL2)
sightline_library(ui FOLDERS ui LINKS input render)
sightline_library(app FOLDERS app LINKS ui hud audio session discovery bot platform PkgConfig::JANSSON)
sightline_library(screens FOLDERS screens LINKS app replay)
sightline_program(sightline LINKS screens)
# It hosts by starting the server that stands beside it.
add_dependencies(sightline sightline-server)
