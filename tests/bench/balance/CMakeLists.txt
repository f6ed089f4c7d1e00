add_executable(balance-bench main.c)
target_link_libraries(balance-bench PRIVATE bot mapload sim)
