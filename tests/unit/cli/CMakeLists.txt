sightline_tests(. LINKS cli)
