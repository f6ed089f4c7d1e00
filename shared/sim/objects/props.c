/* Kinds that do little or nothing: their rows say the rest. */
#include "shared/sim/core/entity.h"

const KindRules kind_marker = {0};
const KindRules kind_dummy = {0};
const KindRules kind_crate = {0};
const KindRules kind_cell = {0};
