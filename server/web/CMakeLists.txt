pkg_check_modules(WEB_LIBRARIES REQUIRED IMPORTED_TARGET GLOBAL libmicrohttpd libqrencode)
sightline_library(web FOLDERS . LINKS mapload platform protocol transport_web PkgConfig::WEB_LIBRARIES)

# The page is this same project, built for WebAssembly.
set(files "")
set(build_page "")
if(SIGHTLINE_PAGE)
  include(ExternalProject)
  ExternalProject_Add(page SOURCE_DIR "${PROJECT_SOURCE_DIR}" BINARY_DIR "${SIGHTLINE_PAGE_BUILD}"
    CMAKE_ARGS --toolchain "${PROJECT_SOURCE_DIR}/.cmake/wasm.cmake" --log-level=WARNING
      -DCMAKE_BUILD_TYPE=Release "-DSIGHTLINE_WERROR=${SIGHTLINE_WERROR}"
    BUILD_ALWAYS ON INSTALL_COMMAND "" EXCLUDE_FROM_ALL ON)
  set(files index.html page.css page.js game.wasm lesson.wasm icon.svg)
  list(TRANSFORM files PREPEND "${SIGHTLINE_PAGE_BUILD}/site/")
  set(build_page page)
endif()
add_custom_target(embed_page VERBATIM BYPRODUCTS page/page_files.c DEPENDS ${build_page}
  COMMAND "${CMAKE_COMMAND}" "-DFILES=${files}" "-DFOLDER=${CMAKE_CURRENT_BINARY_DIR}/page"
    -P "${CMAKE_CURRENT_SOURCE_DIR}/embed_page.cmake")

# A library of its own, so that only the link waits for the page.
add_library(page_files STATIC "${CMAKE_CURRENT_BINARY_DIR}/page/page_files.c")
target_include_directories(page_files PRIVATE "${PROJECT_SOURCE_DIR}")
set_target_properties(page_files PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF)
add_dependencies(page_files embed_page)
target_link_libraries(web INTERFACE page_files)
