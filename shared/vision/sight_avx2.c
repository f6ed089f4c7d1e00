/* Sight in eight lanes. On x86-64, the build compiles this file alone for AVX2. */
#include "shared/vision/sight_kernel.h"

const SightPath sight_avx2 = {scan_all, scan_one_line};
