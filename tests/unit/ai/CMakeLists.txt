sightline_tests(. LINKS ai)
