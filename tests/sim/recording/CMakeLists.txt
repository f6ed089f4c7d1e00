sightline_library(recording_studio FOLDERS studio LINKS match record replay test_check)
sightline_tests(. LINKS recording_studio)
