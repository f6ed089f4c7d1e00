sightline_library(test_rig FOLDERS rig LINKS bot match puppet session test_check)
sightline_tests(. LINKS test_rig platform transport_enet)
