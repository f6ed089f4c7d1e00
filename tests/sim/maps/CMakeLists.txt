sightline_tests(. LINKS mapload sim)
