/* Each runs ours beside its peer or baseline, on the same work, and prints its rows. */
#pragma once

void bench_vision(void);
void bench_bodies(void);
