sightline_tests(. LINKS base)
