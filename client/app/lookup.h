/* Finds the address that HOST[:PORT] means on a thread of its own, because a name server can take
 * many seconds to answer. */
#pragma once

#include "protocol/transport/address.h"

typedef struct Lookup Lookup;

typedef struct {
    bool found;
    Address address;
    Error error;
} LookupResult;

Lookup *lookup_start(const char *text);

/* NULL until there is one. */
const LookupResult *lookup_result(Lookup *lookup);

/* Never waits. Accepts NULL. */
void lookup_destroy(Lookup *lookup);
