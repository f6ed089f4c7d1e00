/* The linker's --wrap sends the product's calls of a function here, so that a target needs no
 * switch in the product. The fuzzers find the names by looking for this macro. */
#pragma once

/* Starts the definition of the stand-in. The true function is then REAL(name). */
#define WRAP(Result, name, ...)        \
    Result __real_##name(__VA_ARGS__); \
    Result __wrap_##name(__VA_ARGS__); \
    Result __wrap_##name(__VA_ARGS__)

#define REAL(name) __real_##name

#define UNUSED __attribute__((unused))
