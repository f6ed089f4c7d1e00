add_executable(enet-floor main.c)
target_link_libraries(enet-floor PRIVATE transport cli)
