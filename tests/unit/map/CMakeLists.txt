sightline_tests(. LINKS game)
