# The libraries that the page needs too, as the targets unicode, sodium and deflate. Debian builds
# none of them for WebAssembly, so another processor's build compiles Debian's source packages.
if(NOT SIGHTLINE_FOREIGN)
  pkg_check_modules(UTF8PROC REQUIRED IMPORTED_TARGET libutf8proc)
  pkg_check_modules(SODIUM REQUIRED IMPORTED_TARGET libsodium)
  pkg_check_modules(ZLIB REQUIRED IMPORTED_TARGET zlib)
  add_library(unicode ALIAS PkgConfig::UTF8PROC)
  add_library(sodium ALIAS PkgConfig::SODIUM)
  add_library(deflate ALIAS PkgConfig::ZLIB)
  return()
endif()

# ./run puts them in the first of these that it may write to.
find_path(SIGHTLINE_SOURCES libsodium/configure.ac NO_DEFAULT_PATH
  PATHS /var/cache/sightline/sources "$ENV{XDG_CACHE_HOME}/sightline/sources"
    "$ENV{HOME}/.cache/sightline/sources")
if(NOT SIGHTLINE_SOURCES)
  message(FATAL_ERROR "The sources of libsodium, utf8proc and zlib are missing. "
    "Run ./run install once, or build with no page: -DSIGHTLINE_PAGE=OFF")
endif()

function(foreign_library name includes)
  add_library(${name} STATIC EXCLUDE_FROM_ALL ${ARGN})
  target_include_directories(${name} SYSTEM PUBLIC ${includes})
  target_compile_options(${name} PRIVATE -w)
endfunction()

foreign_library(unicode "${SIGHTLINE_SOURCES}/utf8proc" "${SIGHTLINE_SOURCES}/utf8proc/utf8proc.c")

set(files adler32 compress crc32 deflate inffast inflate inftrees trees uncompr zutil)
list(TRANSFORM files REPLACE ".+" "${SIGHTLINE_SOURCES}/zlib/\\0.c")
foreign_library(deflate "${SIGHTLINE_SOURCES}/zlib" ${files})

set(folder "${SIGHTLINE_SOURCES}/libsodium/src/libsodium")
file(GLOB_RECURSE files "${folder}/*.c")
list(FILTER files EXCLUDE REGEX "scrypt|avx|sse|aesni|xmm|sandy2x|randombytes/internal")
set(SODIUM_LIBRARY_VERSION_MAJOR 0) # Nothing asks for these.
set(SODIUM_LIBRARY_VERSION_MINOR 0)
configure_file("${folder}/include/sodium/version.h.in" sodium/sodium/version.h @ONLY)
set(generated "${PROJECT_BINARY_DIR}/sodium")
foreign_library(sodium
  "${folder}/include;${folder}/include/sodium;${generated};${generated}/sodium" ${files})
target_compile_definitions(sodium PRIVATE CONFIGURED NATIVE_LITTLE_ENDIAN HAVE_EXPLICIT_BZERO
  _WASI_EMULATED_SIGNAL)
