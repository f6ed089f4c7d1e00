# cmake -DFILES=FILE;... -DFOLDER=DIR -P embed_page.cmake
# Writes FOLDER/page_files.c, which defines page_files.h's list. It changes only if a file has.
set(hashes "")
foreach(file IN LISTS FILES)
  file(SHA256 "${file}" hash)
  string(APPEND hashes "${hash}")
endforeach()
string(SHA256 BUILD "${hashes}")
string(SUBSTRING "${BUILD}" 0 12 BUILD)
if(EXISTS "${FOLDER}/page_files.c")
  file(STRINGS "${FOLDER}/page_files.c" is_current REGEX "page_build.*${BUILD}")
  if(is_current)
    return()
  endif()
endif()

set(blobs "")
set(rows "")
foreach(file IN LISTS FILES)
  get_filename_component(name "${file}" NAME)
  set(copy "${FOLDER}/${name}")
  if(name MATCHES "html$")
    configure_file("${file}" "${copy}" @ONLY)
  else()
    configure_file("${file}" "${copy}" COPYONLY)
  endif()
  file(ARCHIVE_CREATE OUTPUT "${copy}.gz" PATHS "${copy}" FORMAT raw COMPRESSION GZip
    COMPRESSION_LEVEL 9)
  set(spans "")
  foreach(suffix IN ITEMS "" ".gz")
    string(MAKE_C_IDENTIFIER "page_${name}${suffix}" start)
    string(APPEND blobs "extern const uint8_t ${start}[], ${start}_end[];\n"
      "__asm__(\".pushsection .rodata; .globl ${start}, ${start}_end; ${start}: "
      ".incbin \\\"${copy}${suffix}\\\"; ${start}_end: .popsection\");\n")
    string(APPEND spans ", {${start}, ${start}_end}")
  endforeach()
  string(APPEND rows "    {\"${name}\"${spans}},\n")
endforeach()
file(WRITE "${FOLDER}/page_files.c" "#include \"server/web/page_files.h\"\n\n${blobs}\n"
  "const PageFile page_files[] = {\n${rows}    {0},\n};\n"
  "const char page_build[] = \"${BUILD}\";\n")
