sightline_library(replay FOLDERS replay LINKS recording session)

if(NOT SIGHTLINE_CLIENT)
  return()
endif()


sightline_library(canvas FOLDERS canvas LINKS math platform_sdl)
sightline_library(render FOLDERS render render/figures render/layers LINKS canvas game)
sightline_library(hud FOLDERS hud LINKS render)
sightline_library(audio FOLDERS audio LINKS render)
sightline_library(input FOLDERS input settings LINKS bot platform_sdl)
sightline_library(ui FOLDERS ui LINKS input render)
sightline_library(client FOLDERS . app screens LINKS ui hud audio replay discovery sim)

add_subdirectory(platform/sdl)
