add_executable(teeworlds-clients main.c huffman.c link.c message.c player.c)
target_link_libraries(teeworlds-clients PRIVATE math platform)
set_target_properties(teeworlds-clients PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
