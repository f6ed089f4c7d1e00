sightline_tests(. LINKS host)
