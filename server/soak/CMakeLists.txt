pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
sightline_library(soak FOLDERS .
  LINKS bot host platform match record session transport_enet PkgConfig::JANSSON)
sightline_program(sightline-soak LINKS soak)
