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

if(SIGHTLINE_FOREIGN)
  return()
endif()

# The programs' common ground, and the only library here that does I/O.
pkg_check_modules(LIBUV REQUIRED IMPORTED_TARGET GLOBAL libuv)
sightline_library(platform FOLDERS platform LINKS base PkgConfig::LIBUV)
