sightline_tests(. LINKS platform)
