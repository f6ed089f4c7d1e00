sightline_tests(. LINKS transport_enet)
