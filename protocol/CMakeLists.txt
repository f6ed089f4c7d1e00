pkg_check_modules(ENET REQUIRED IMPORTED_TARGET GLOBAL libenet)
pkg_check_modules(SODIUM REQUIRED IMPORTED_TARGET GLOBAL libsodium)
sightline_library(transport FOLDERS transport LINKS math)
# The only library here that opens a socket.
sightline_library(transport_enet FOLDERS transport/enet
  LINKS transport PkgConfig::ENET PkgConfig::SODIUM)
sightline_library(discovery FOLDERS discovery LINKS transport)

pkg_check_modules(PROTOCOL_LIBRARIES REQUIRED IMPORTED_TARGET GLOBAL libsodium libzstd)
sightline_library(protocol FOLDERS messages snapshot LINKS sim PkgConfig::PROTOCOL_LIBRARIES)

pkg_check_modules(ZLIB REQUIRED IMPORTED_TARGET GLOBAL zlib)
sightline_library(recording FOLDERS recording LINKS protocol PkgConfig::ZLIB)
sightline_library(session FOLDERS session LINKS protocol transport)
