sightline_tests(. LINKS math)
