#include "server/soak/troupe/uplink.h"

#include "protocol/session/session.h"
#include "protocol/transport/udp_transport.h"

bool uplink_open(Uplink *uplink, Route route, const Plan *plan, uint64_t seed, Error *error)
{
    Rng rng = rng_make(seed);
    Faults faults = plan->faults;
    *uplink = (Uplink){.route = route,
                       .faults = faults,
                       .clock_rate = 1 + plan->clock_drift * rng_range(&rng, -1, 1)};
    if (!route.network && faults.loss_percent + faults.latency_ms + faults.jitter_ms > 0) {
        uplink->relay = relay_create(route.server, seed, error);
        if (!uplink->relay) {
            return false;
        }
    }
    return uplink_reopen(uplink, error);
}

void uplink_close(Uplink *uplink)
{
    if (uplink->relay) {
        /* The bot's goodbye should not die in the relay, and leave its seat held. */
        relay_set_faults(uplink->relay, (Faults){0}, (Faults){0});
        relay_pump(uplink->relay, UINT64_MAX);
    }
    transport_destroy(uplink->transport);
    relay_destroy(uplink->relay);
}

bool uplink_reopen(Uplink *uplink, Error *error)
{
    TransportOptions options = {.peer_limit = SESSION_PEER_LIMIT};
    transport_destroy(uplink->transport);
    if (uplink->route.network) {
        uplink->transport = virtual_transport_create(uplink->route.network, options);
        virtual_transport_set_clock_rate(uplink->transport, uplink->clock_rate);
    } else {
        options.address.ip = uplink_target(uplink).ip == IP_LOOPBACK ? IP_LOOPBACK : IP_ANY;
        uplink->transport = udp_transport_create(options, NULL, error);
    }
    uplink_partition(uplink, false, false);
    return uplink->transport != NULL;
}

uint64_t uplink_clock_ns(const Uplink *uplink, uint64_t now_ns)
{
    return now_ns + (uint64_t)(int64_t)((double)now_ns * (uplink->clock_rate - 1));
}

Address uplink_target(const Uplink *uplink)
{
    return uplink->relay ? relay_address(uplink->relay) : uplink->route.server;
}

bool uplink_can_partition(const Uplink *uplink)
{
    return uplink->relay || uplink->route.network;
}

void uplink_partition(Uplink *uplink, bool to_server, bool to_bot)
{
    Faults up = uplink->faults;
    Faults down = uplink->faults;
    up.partitioned = to_server;
    down.partitioned = to_bot;
    if (uplink->relay) {
        relay_set_faults(uplink->relay, up, down);
    } else if (uplink->route.network) {
        virtual_transport_set_faults(uplink->transport, up, down);
    }
}
