sightline_library(abuse_siege FOLDERS siege LINKS match puppet session test_check)
sightline_tests(. LINKS abuse_siege)
