sightline_tests(. LINKS physics)
