sightline_library(abuse_siege FOLDERS siege LINKS match puppet session transport_enet test_check)
sightline_tests(. LINKS abuse_siege)
