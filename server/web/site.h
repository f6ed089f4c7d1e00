/* The web port: it hands out the page, and turns /ws into connections of a transport. */
#pragma once

#include <uv.h>

#include "protocol/transport/transport.h"
#include "shared/platform/option.h"

typedef struct Site Site;

/* The lists and the UDP transport are borrowed. */
typedef struct {
    Address address;
    Transport *udp; /* Its port carries the data channels, and its limits apply here too. */
    const OptionList *host_names;
    const OptionList *trusted_proxies;
} SiteOptions;

/* NULL if it cannot listen there. */
Site *site_create(uv_loop_t *loop, const SiteOptions *options, Error *error);

/* Call it once the loop's handles are closed, and the match is gone. Accepts NULL. */
void site_destroy(Site *site);

Transport *site_transport(const Site *site);

/* As bound, with the real port. */
Address site_address(const Site *site);

/* Whether a request has come from another machine. */
bool site_has_had_guests(const Site *site);
