/* Things to practise on. Their rows say all there is: they do nothing. */
#include "shared/sim/core/world_state.h"

const KindRules kind_marker = {0};
const KindRules kind_dummy = {0};
