# Builds the folder `site`, which the server embeds.
set(site "${PROJECT_BINARY_DIR}/site")
sightline_library(platform_web FOLDERS . LINKS input session)
add_executable(module main.c)
set_target_properties(module PROPERTIES OUTPUT_NAME game RUNTIME_OUTPUT_DIRECTORY "${site}")
target_link_libraries(module PRIVATE client platform_web)

# absent.txt names what platform_abilities says a page cannot do. The menus never call it.
target_link_options(module PRIVATE -mexec-model=reactor
  "LINKER:--allow-undefined-file=${CMAKE_CURRENT_SOURCE_DIR}/absent.txt")

find_program(ESBUILD esbuild REQUIRED)
file(GLOB scripts CONFIGURE_DEPENDS page/*.ts)
add_custom_command(OUTPUT "${site}/page.js" DEPENDS ${scripts} VERBATIM
  COMMAND "${ESBUILD}" "${CMAKE_CURRENT_SOURCE_DIR}/page/main.ts" --bundle --minify --target=es2020
    --log-level=warning "--outfile=${site}/page.js")
add_custom_target(script ALL DEPENDS "${site}/page.js")
configure_file(page/index.html "${site}/index.html" COPYONLY)
configure_file(page/page.css "${site}/page.css" COPYONLY)
configure_file(../../packaging/sightline.svg "${site}/icon.svg" COPYONLY)
