# The page's second module: a match on the range, for one player, with no server.
sightline_library(lesson_match FOLDERS . ../match LINKS bot protocol secure sim)
add_executable(lesson main.c)
set_target_properties(lesson PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/site")
target_link_libraries(lesson PRIVATE lesson_match)
target_link_options(lesson PRIVATE -mexec-model=reactor)
