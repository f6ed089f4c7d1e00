pkg_check_modules(ENET REQUIRED IMPORTED_TARGET GLOBAL libenet)
pkg_check_modules(SODIUM REQUIRED IMPORTED_TARGET GLOBAL libsodium)
pkg_check_modules(ZLIB REQUIRED IMPORTED_TARGET GLOBAL zlib)
pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET GLOBAL libzstd)

sightline_library(transport FOLDERS transport LINKS math)
# The only library here that opens a socket.
sightline_library(transport_enet FOLDERS transport/enet
  LINKS transport PkgConfig::ENET PkgConfig::SODIUM)
sightline_library(discovery FOLDERS discovery LINKS transport)
sightline_library(secure FOLDERS secure LINKS transport PkgConfig::SODIUM)
sightline_library(protocol FOLDERS messages snapshot LINKS sim PkgConfig::SODIUM PkgConfig::ZLIB)
sightline_library(recording FOLDERS recording LINKS protocol PkgConfig::ZSTD)
sightline_library(session FOLDERS session LINKS protocol secure)
