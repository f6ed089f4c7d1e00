/* What each file of targets/ defines, for either of the drivers to run. */
#pragma once

#include "tests/fuzz/kit/script.h"

/* Aborts on a fault. True if the input went all the way: it was played, drawn or accepted. */
bool target_run(Bytes input);

typedef void SeedSink(Bytes seed);

/* Makes the inputs that depend on an encoding or a table, and so would go stale in corpus/. Each
 * must go all the way. */
void target_make_seeds(SeedSink *sink);
