sightline_library(transport FOLDERS transport LINKS math)
sightline_library(discovery FOLDERS discovery LINKS transport)
sightline_library(secure FOLDERS secure LINKS transport sodium)
sightline_library(protocol FOLDERS messages snapshot LINKS sim sodium deflate)
sightline_library(session FOLDERS session LINKS protocol secure)

if(SIGHTLINE_FOREIGN)
  return()
endif()

pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET GLOBAL libzstd)
sightline_library(recording FOLDERS recording LINKS protocol PkgConfig::ZSTD)

# The only libraries here that open a socket.
pkg_check_modules(ENET REQUIRED IMPORTED_TARGET GLOBAL libenet)
sightline_library(transport_enet FOLDERS transport/enet LINKS transport PkgConfig::ENET sodium deflate)
pkg_check_modules(WEBRTC REQUIRED IMPORTED_TARGET GLOBAL openssl usrsctp)
find_library(WSLAY wslay REQUIRED)
sightline_library(transport_web FOLDERS transport/web
  LINKS transport_enet deflate PkgConfig::WEBRTC ${WSLAY})
