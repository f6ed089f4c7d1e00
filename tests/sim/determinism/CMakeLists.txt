# A plain program rather than a cmocka one, so that .ci/cross can build it for any machine.
add_executable(pinned-scene main.c arena.c scene.c)
target_link_libraries(pinned-scene PRIVATE sim)
set_target_properties(pinned-scene PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
add_test(NAME sim/determinism COMMAND pinned-scene "${CMAKE_CURRENT_SOURCE_DIR}/pinned.txt")
