sightline_tests(. LINKS mapload)
