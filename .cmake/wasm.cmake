# The toolchain file for the page: Debian's clang, lld and wasi-libc.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER clang)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
set(CMAKE_EXECUTABLE_SUFFIX_C .wasm)
# clang would also search the host's headers.
string(JOIN " " CMAKE_C_FLAGS_INIT -nostdlibinc -isystem /usr/include/wasm32-wasi
  -mbulk-memory -mnontrapping-fptoint -msign-ext -msimd128 -ftls-model=local-exec)
# The default stack is small. With the stack first, an overflow traps instead of spoiling data.
set(CMAKE_EXE_LINKER_FLAGS_INIT
  "-Qunused-arguments -Wl,-z,stack-size=1048576 -Wl,--stack-first -Wl,--strip-all")
