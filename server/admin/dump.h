/* The whole world as one line of JSON. Copying the world is quick, and any thread can then do the
 * slow part. */
#pragma once

#include "shared/platform/buffer.h"
#include "shared/sim/world.h"

typedef struct Dump Dump;

Dump *dump_create(const World *world);
void dump_destroy(Dump *dump);

void dump_write(const Dump *dump, Buffer *out);
