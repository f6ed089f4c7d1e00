# The language, warnings and floating-point rules that every target shares.
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_CXX_FLAGS_RELEASE "-O2")

add_compile_options(
  # A fused multiply-add rounds differently, which would make the state hash depend on the CPU.
  -ffp-contract=off
  -fno-math-errno
  -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wformat=2 -Wvla -Wundef
  "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
  -Wimplicit-fallthrough -Wwrite-strings
  # Cutting text to fit a fixed buffer is what snprintf is used for here.
  $<$<C_COMPILER_ID:GNU>:-Wno-format-truncation>)
add_compile_definitions(_DEFAULT_SOURCE SIGHTLINE_VERSION="${PROJECT_VERSION}")

# gcc's default clears a small struct with `rep stos`, which takes longer to start than to finish.
# This only chooses among instructions that every x86-64 processor has.
if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
  include(CheckCCompilerFlag)
  check_c_compiler_flag(-mtune=skylake can_tune_for_skylake)
  if(can_tune_for_skylake)
    add_compile_options(-mtune=skylake)
  endif()
endif()

if(SIGHTLINE_LTO)
  include(CheckIPOSupported)
  check_ipo_supported(RESULT CMAKE_INTERPROCEDURAL_OPTIMIZATION LANGUAGES C)
  # Across files, gcc warns of paths on which a count is negative. Each file is still checked alone.
  add_link_options("$<$<C_COMPILER_ID:GNU>:-Wno-stringop-overflow;-Wno-stringop-overread>")
endif()

if(SIGHTLINE_WERROR)
  add_compile_options(-Werror)
endif()

if(SIGHTLINE_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -fno-omit-frame-pointer)
  add_link_options(${sanitizers})
endif()
