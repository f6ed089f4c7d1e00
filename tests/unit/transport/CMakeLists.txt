sightline_tests(. LINKS transport)
