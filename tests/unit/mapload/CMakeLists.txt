add_compile_definitions(_XOPEN_SOURCE=700) # For nftw.
sightline_tests(. LINKS mapload)
set_tests_properties(unit/mapload/public_maps PROPERTIES SKIP_RETURN_CODE 77)
