add_library(rules_scene STATIC scene.c)
target_link_libraries(rules_scene PUBLIC mapload sim test_check)
sightline_tests(. LINKS rules_scene)
