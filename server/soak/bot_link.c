#include "server/soak/bot_link.h"

#include "protocol/session/session.h"
#include "protocol/transport/enet/udp_transport.h"
#include "protocol/transport/web/web_dialler.h"

Address bot_link_peer(const BotLink *link)
{
    return link->relay ? fault_proxy_address(link->relay) : link->target.server;
}

uint64_t bot_link_clock_ns(const BotLink *link, uint64_t now_ns)
{
    return now_ns + (uint64_t)(int64_t)((double)now_ns * (link->clock_rate - 1));
}

bool bot_link_can_partition(const BotLink *link)
{
    return link->relay || link->target.network || link->route != ROUTE_ENET;
}

void bot_link_partition(BotLink *link, bool to_server, bool to_bot)
{
    Faults up = link->faults;
    Faults down = link->faults;
    up.partitioned = to_server;
    down.partitioned = to_bot;
    if (link->route != ROUTE_ENET) {
        web_dialler_set_faults(link->transport, up, down);
    } else if (link->relay) {
        fault_proxy_set_faults(link->relay, up, down);
    } else if (link->target.network) {
        virtual_transport_set_faults(link->transport, up, down);
    }
}

bool bot_link_reopen(BotLink *link, Error *error)
{
    TransportOptions options = {.peer_limit = SESSION_PEER_LIMIT};
    transport_destroy(link->transport);
    if (link->route != ROUTE_ENET) {
        link->transport = web_dialler_create(options.peer_limit, link->route == ROUTE_WEBRTC,
                                             rng_next(&link->rng), error);
    } else if (link->target.network) {
        link->transport = virtual_transport_create(link->target.network, options);
        virtual_transport_set_clock_rate(link->transport, link->clock_rate);
    } else {
        options.address.host =
            host_equal(bot_link_peer(link).host, HOST_LOOPBACK) ? HOST_LOOPBACK : HOST_ANY;
        link->transport = udp_transport_create(options, NULL, error);
    }
    if (link->transport) {
        bot_link_partition(link, false, false);
    }
    return link->transport != NULL;
}

bool bot_link_open(BotLink *link, LoadTarget target, const Scenario *scenario, Route route,
                   uint64_t seed, Error *error)
{
    Rng rng = rng_make(seed);
    Faults faults = scenario->faults;
    target.server = route == ROUTE_ENET ? target.server : target.web;
    *link = (BotLink){.target = target,
                      .route = route,
                      .faults = faults,
                      .clock_rate = 1 + scenario->clock_drift * rng_range(&rng, -1, 1)};
    link->rng = rng;
    if (route == ROUTE_ENET && !target.network &&
        faults.loss_percent + faults.latency_ms + faults.jitter_ms > 0) {
        link->relay = fault_proxy_create(target.server, seed, error);
        if (!link->relay) {
            return false;
        }
    }
    return bot_link_reopen(link, error);
}

void bot_link_close(BotLink *link)
{
    if (link->relay) {
        /* The bot's goodbye should not die in the relay, and leave its seat held. */
        fault_proxy_set_faults(link->relay, (Faults){0}, (Faults){0});
        fault_proxy_pump(link->relay, UINT64_MAX);
    }
    transport_destroy(link->transport);
    fault_proxy_destroy(link->relay);
}
