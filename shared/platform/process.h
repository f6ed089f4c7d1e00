/* This process and its surroundings. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "shared/base/error.h"

/* Opens the null device on any standard stream that is closed, so that no later file or socket
 * takes its number, and makes a write to a broken pipe an error instead of a signal. */
void process_secure_streams(void);

/* What is allocated and not yet freed. Unlike resident memory, it is exact, and neither free space
 * nor the kernel's paging moves it. 0 where the allocator does not say. */
size_t process_heap_bytes(void);

/* The path of a program in the same folder as this one, such as "sightline-server". */
bool process_find_sibling(const char *name, char *path, size_t capacity, Error *error);
