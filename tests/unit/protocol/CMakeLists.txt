sightline_tests(. LINKS protocol)
