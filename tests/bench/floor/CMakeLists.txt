add_executable(enet-floor main.c)
target_link_libraries(enet-floor PRIVATE transport_enet platform)
set_target_properties(enet-floor PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
