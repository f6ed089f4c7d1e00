sightline_tests(. LINKS vision)
