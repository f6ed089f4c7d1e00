sightline_tests(. LINKS discovery)
