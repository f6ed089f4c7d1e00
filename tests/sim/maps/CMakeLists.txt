sightline_tests(. LINKS protocol mapload sim)
