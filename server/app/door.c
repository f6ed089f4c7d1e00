#include "server/app/door.h"

#include "protocol/transport/enet/udp_transport.h"
#include "server/config/values.h"
#include "server/status/reach.h"
#include "shared/base/text.h"
#include "shared/platform/log.h"

enum { LAST_DEFAULT_PORT = DEFAULT_PORT + DEFAULT_PORT_COUNT - 1 };

static Advert describe(const Subject *subject)
{
    const World *world = match_world(subject->match);
    const MatchCounters counters = match_counters(subject->match);
    Advert advert = {
        .players = counters.clients - counters.spectators + counters.bots,
        .bots = counters.bots,
        .max_clients = subject->options->max_clients,
        .needs_password = subject->options->password != NULL,
    };
    text_copy(advert.name, sizeof advert.name, subject->options->name);
    text_copy(advert.map, sizeof advert.map, world_map(world)->name);
    text_copy(advert.mode, sizeof advert.mode, mode_name(world_round(world)->mode));
    return advert;
}

static void on_query(void *context, Address from, const uint8_t *data, size_t size)
{
    Door *door = context;
    uint64_t token = 0;
    if (responder_accept(&door->responder, from, data, size, uv_hrtime(), &token)) {
        const Advert advert = describe(door->subject);
        const DiscoveryDatagram answer = responder_answer(&door->responder, token, &advert);
        udp_transport_send_raw(door->transport, from, answer.bytes, answer.size);
    }
}

static Transport *bind_first_default(TransportOptions options, Error *error)
{
    for (int port = DEFAULT_PORT; port <= LAST_DEFAULT_PORT; port++) {
        options.address.port = (uint16_t)port;
        bool busy = false;
        Transport *transport = udp_transport_create(options, &busy, error);
        if (transport != NULL || !busy) {
            return transport;
        }
    }
    error_set(error, "UDP ports %d to %d are all in use; choose another with --port", DEFAULT_PORT,
              LAST_DEFAULT_PORT);
    return NULL;
}

bool door_open(Door *door, const Settings *settings, const Subject *subject, Error *error)
{
    TransportOptions options = {
        .listen = true,
        .address.port = (uint16_t)settings->port,
        .peer_limit = match_peer_limit(settings->max_clients),
        .clients_per_host_limit = settings->max_per_address,
        .own_machine_is_exempt = !settings_has(settings, "max-per-address"),
    };
    if (!value_to_host(settings->bind, &options.address.host, error)) {
        return false;
    }
    door->transport = settings_has(settings, "port") ? udp_transport_create(options, NULL, error)
                                                     : bind_first_default(options, error);
    if (door->transport == NULL) {
        return false;
    }
    uint64_t server_id = uv_hrtime();
    (void)uv_random(NULL, NULL, &server_id, sizeof server_id, 0, NULL);
    door->responder = responder_make(server_id);
    door->subject = subject;
    udp_transport_on_raw(door->transport, on_query, door);
    return true;
}

void door_close(Door *door)
{
    transport_destroy(door->transport);
}

void door_announce(const Door *door)
{
    const Address bound = transport_address(door->transport);
    const Reach reach = reach_find(bound);
    for (int i = 0; i < reach.count; i++) {
        const bool local = host_is_loopback(reach.addresses[i].host);
        log_info("%s can join at %s", local ? "only this machine" : "friends",
                 address_text(reach.addresses[i]).text);
    }
    if (!responder_port_is_searched(bound.port)) {
        log_warning("browsers search only ports %d to %d, so players must type the address",
                    DEFAULT_PORT, LAST_DEFAULT_PORT);
    } else if (!host_is_any(bound.host) && !host_is_loopback(bound.host)) {
        log_warning("bound to one address, the server hears no broadcast, so players on other "
                    "machines must type the address");
    }
}
