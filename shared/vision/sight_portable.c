/* Sight in four lanes, for any processor. */
#include "shared/vision/sight_kernel.h"

const SightPath sight_portable = {scan_all, scan_one_line};
