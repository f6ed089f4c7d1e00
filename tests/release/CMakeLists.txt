sightline_library(transcript FOLDERS transcript LINKS test_rig)
sightline_tests(. LINKS transcript replay)

add_executable(transcribe transcript/main.c)
set_target_properties(transcribe PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
target_link_libraries(transcribe PRIVATE transcript)
target_link_options(transcribe PRIVATE "LINKER:--wrap=transport_send")

if(SIGHTLINE_CLIENT)
  sightline_tests(window LINKS app)
endif()
