# Built wherever its peers are installed, as `./run bench` and CI see to.
find_library(CHIPMUNK chipmunk)
find_library(BOX2D box2d)
if(NOT CHIPMUNK OR NOT BOX2D)
  return()
endif()

enable_language(CXX)
file(GLOB sources CONFIGURE_DEPENDS *.c *.cpp)
add_executable(sightline-bench ${sources})
set_target_properties(sightline-bench PROPERTIES CXX_STANDARD 17)
target_link_libraries(sightline-bench PRIVATE game ${CHIPMUNK} ${BOX2D})
set_target_properties(sightline-bench PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
