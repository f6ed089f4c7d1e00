if(SIGHTLINE_SOURCES)
  add_library(unicode STATIC "${SIGHTLINE_SOURCES}/utf8proc/utf8proc.c")
  target_include_directories(unicode SYSTEM PUBLIC "${SIGHTLINE_SOURCES}/utf8proc")
  target_compile_options(unicode PRIVATE -w)
else()
  pkg_check_modules(UTF8PROC REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)
  add_library(unicode ALIAS PkgConfig::UTF8PROC)
endif()
sightline_library(base FOLDERS base LINKS m unicode)
sightline_library(math FOLDERS math LINKS base)
sightline_library(physics FOLDERS physics LINKS math)
sightline_library(vision FOLDERS vision LINKS physics)
sightline_library(ai FOLDERS ai LINKS vision)
sightline_library(game FOLDERS game game/map LINKS ai)
sightline_library(sim
  FOLDERS sim sim/core sim/creatures sim/modes sim/objects sim/weapons
  LINKS game)
sightline_library(bot FOLDERS bot bot/brains LINKS game)

# The programs' common ground, and the only library here that does I/O.
pkg_check_modules(LIBUV REQUIRED IMPORTED_TARGET GLOBAL libuv)
sightline_library(platform FOLDERS platform LINKS base PkgConfig::LIBUV)
