#include "client/app/lookup.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include <SDL.h>

#include "protocol/transport/enet/resolver.h"
#include "shared/base/memory.h"

/* The resolver cannot be interrupted, so the thread may outlive its caller's interest. Whichever of
 * the two lets go last frees this. */
struct Lookup {
    atomic_int holders;
    char *text;
    LookupResult result;
};

static int resolve(void *context)
{
    Lookup *lookup = context;
    LookupResult *result = &lookup->result;
    result->found = address_parse(lookup->text, DEFAULT_PORT, &result->address, &result->error);
    lookup_destroy(lookup);
    return 0;
}

Lookup *lookup_start(const char *text)
{
    Lookup *lookup = NEW(Lookup);
    size_t size = strlen(text) + 1;
    lookup->text = memcpy(NEW_ARRAY(char, size), text, size);
    atomic_init(&lookup->holders, 2);
    SDL_Thread *thread = SDL_CreateThread(resolve, "lookup", lookup);
    if (thread == NULL) {
        error_set(&lookup->result.error, "cannot look up '%s': %s", text, SDL_GetError());
        atomic_store(&lookup->holders, 1);
    }
    SDL_DetachThread(thread);
    return lookup;
}

const LookupResult *lookup_result(Lookup *lookup)
{
    return atomic_load(&lookup->holders) == 1 ? &lookup->result : NULL;
}

void lookup_destroy(Lookup *lookup)
{
    if (lookup != NULL && atomic_fetch_sub(&lookup->holders, 1) == 1) {
        free(lookup->text);
        free(lookup);
    }
}
