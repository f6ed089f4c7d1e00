/* The whole world as one line of JSON. */
#pragma once

#include "server/io/buffer.h"
#include "shared/game/world.h"

void dump_write(const World *world, Buffer *out);
