sightline_library(session FOLDERS session LINKS cli protocol transport)
sightline_library(replay FOLDERS replay LINKS recording session)

if(NOT SIGHTLINE_CLIENT)
  return()
endif()

pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET GLOBAL sdl2)
pkg_check_modules(FONTS REQUIRED IMPORTED_TARGET GLOBAL SDL2_ttf fontconfig)
pkg_check_modules(MIXER REQUIRED IMPORTED_TARGET GLOBAL SDL2_mixer)

sightline_library(render FOLDERS render render/figures render/layers
  LINKS game PkgConfig::SDL2 PkgConfig::FONTS)
