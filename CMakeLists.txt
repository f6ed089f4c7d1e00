cmake_minimum_required(VERSION 3.21)
project(Sightline VERSION 0.2.0 LANGUAGES C DESCRIPTION "A LAN stealth and artillery game")

option(SIGHTLINE_CLIENT "Build the game window, which needs SDL2" ON)
option(SIGHTLINE_PAGE "Build the browser client into the server, which needs clang and esbuild" ON)
option(SIGHTLINE_TESTS "Build the tests, which need cmocka" OFF)
option(SIGHTLINE_LTO "Optimise across files, which makes every link slow" OFF)
option(SIGHTLINE_WERROR "Treat warnings as errors" OFF)
option(SIGHTLINE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(SIGHTLINE_FUZZ "Link the fuzz targets with libFuzzer, which needs clang" OFF)
option(SIGHTLINE_FOREIGN "For another processor: only what needs no operating system"
  ${CMAKE_CROSSCOMPILING})

set(SIGHTLINE_PAGE_BUILD "${PROJECT_BINARY_DIR}/page" CACHE PATH "Where the page is built")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(.cmake/compiler.cmake)
include(.cmake/targets.cmake)
include(.cmake/libraries.cmake)

add_subdirectory(shared)
add_subdirectory(protocol)
if(SIGHTLINE_FOREIGN)
  add_subdirectory(tests/sim/determinism EXCLUDE_FROM_ALL)
  if(CMAKE_SYSTEM_PROCESSOR STREQUAL "wasm32")
    add_subdirectory(client)
    add_subdirectory(server/lesson)
  endif()
  return()
endif()

include(GNUInstallDirs)
if(SIGHTLINE_TESTS)
  enable_testing()
endif()
add_subdirectory(server)
add_subdirectory(client)
add_subdirectory(tests)

include(.cmake/package.cmake)
