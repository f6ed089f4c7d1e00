if(SIGHTLINE_CLIENT)
  sightline_tests(. LINKS hud)
  # To count the draw calls on their way to the real SDL.
  target_link_options(unit_canvas_opengl_test PRIVATE LINKER:--wrap=SDL_RenderGeometryRaw)
  # Mesa keeps memory in a driver that it unloads, so no suppression can name it.
  set(no_leaks ASAN_OPTIONS=detect_leaks=0)
  set_tests_properties(unit/canvas/opengl PROPERTIES
    ENVIRONMENT "SDL_VIDEODRIVER=offscreen;LIBGL_ALWAYS_SOFTWARE=1;MESA_SHADER_CACHE_DISABLE=true;${no_leaks}")
endif()
