sightline_library(base FOLDERS base LINKS m unicode)
sightline_library(math FOLDERS math LINKS base)
sightline_library(physics FOLDERS physics LINKS math)
sightline_library(vision FOLDERS vision LINKS physics)
# The compiler is asked, because a cross compiler leaves CMAKE_SYSTEM_PROCESSOR as the host's.
include(CheckCSourceCompiles)
check_c_source_compiles("int main(void) { return __x86_64__; }" targets_x86_64)
if(targets_x86_64)
  set_source_files_properties(vision/sight_avx2.c PROPERTIES COMPILE_OPTIONS "-mavx2;-mbmi;-mbmi2")
endif()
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
