pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
sightline_tests(. LINKS secure PkgConfig::JANSSON)
set_tests_properties(unit/secure/cpace PROPERTIES SKIP_RETURN_CODE 77)
