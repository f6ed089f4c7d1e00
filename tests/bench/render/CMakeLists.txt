if(SIGHTLINE_CLIENT)
  add_executable(render_bench render_bench.c)
  set_target_properties(render_bench PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
  target_link_libraries(render_bench PRIVATE hud bot mapload sim)
endif()
