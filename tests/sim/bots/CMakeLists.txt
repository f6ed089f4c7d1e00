sightline_tests(. LINKS mapload bot rules_scene)
