sightline_tests(. LINKS soak)
