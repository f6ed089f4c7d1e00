sightline_tests(. LINKS bot rules_scene)
