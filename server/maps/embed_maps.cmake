# cmake -DMAPS=FILE;... -DOUTPUT=FILE -P embed_maps.cmake
# Writes the definition of mapload.h's list. ISO C allows no string this long, hence the arrays.
set(arrays "")
set(rows "")
set(index 0)
foreach(map IN LISTS MAPS)
  get_filename_component(name "${map}" NAME_WE)
  file(READ "${map}" hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  string(APPEND arrays "static const unsigned char map_${index}[] = {${bytes}0};\n")
  string(APPEND rows "    {\"${name}\", (const char *)map_${index}},\n")
  math(EXPR index "${index} + 1")
endforeach()
file(WRITE "${OUTPUT}" "#include \"server/maps/mapload.h\"\n\n${arrays}\n"
  "const ShippedFile shipped_files[] = {\n${rows}    {0, 0},\n};\n")
