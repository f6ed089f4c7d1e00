/* A queue in an array whose items own memory. One that leaves goes to the back, to be used again,
 * so the queue touches no more memory than it has ever needed at once. */
#pragma once

#include <stddef.h>

/* Moves the first of `*count` items behind the others, and counts one fewer. */
void recycle_first(void *items, int *count, size_t size);
