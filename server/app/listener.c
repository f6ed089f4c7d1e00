#include "server/app/listener.h"

#include "protocol/transport/enet/udp_transport.h"
#include "server/config/values.h"
#include "server/web/join_addresses.h"
#include "shared/base/text.h"
#include "shared/platform/log.h"

enum { LAST_DEFAULT_PORT = DEFAULT_PORT + DEFAULT_PORT_COUNT - 1 };

static Advert describe(const StatusSource *source)
{
    const World *world = match_world(source->match);
    const MatchCounters counters = match_counters(source->match);
    Advert advert = {
        .players = counters.clients - counters.spectators + counters.bots,
        .bots = counters.bots,
        .max_clients = match_is_draining(source->match) ? 0 : source->options->max_clients,
        .needs_password = source->options->password != NULL,
    };
    text_copy(advert.name, sizeof advert.name, source->options->name);
    text_copy(advert.map, sizeof advert.map, world_map(world)->name);
    text_copy(advert.mode, sizeof advert.mode, mode_name(world_round(world)->mode));
    return advert;
}

static void on_query(void *context, Address from, const uint8_t *data, size_t size)
{
    Listener *listener = context;
    uint64_t token = 0;
    if (responder_accept(&listener->responder, from, data, size, uv_hrtime(), &token)) {
        const Advert advert = describe(listener->source);
        const DiscoveryDatagram answer = responder_answer(&listener->responder, token, &advert);
        udp_transport_send_raw(listener->transport, from, answer.bytes, answer.size);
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

bool listener_open(Listener *listener, const ServerSettings *settings, const StatusSource *source,
                   Workers *workers, Error *error)
{
    TransportOptions options = {
        .listen = true,
        .address.port = (uint16_t)settings->port,
        .peer_limit = match_peer_limit(settings->max_clients),
        .clients_per_host_limit = settings->max_per_address,
        .own_machine_is_exempt = !settings_has(settings, "max-per-address"),
        .workers = workers,
    };
    if (!value_to_host(settings->bind, &options.address.host, error)) {
        return false;
    }
    listener->transport = settings_has(settings, "port")
                              ? udp_transport_create(options, NULL, error)
                              : bind_first_default(options, error);
    if (listener->transport == NULL) {
        return false;
    }
    uint64_t server_id = uv_hrtime();
    (void)uv_random(NULL, NULL, &server_id, sizeof server_id, 0, NULL);
    listener->responder = responder_make(server_id);
    listener->source = source;
    udp_transport_on_raw(listener->transport, on_query, listener);
    return true;
}

void listener_close(Listener *listener)
{
    transport_destroy(listener->transport);
}

void listener_announce(const Listener *listener)
{
    const Address bound = transport_address(listener->transport);
    const JoinAddresses reach = join_addresses_find(bound);
    for (int i = 0; i < reach.count; i++) {
        const bool local = host_is_loopback(reach.addresses[i].host);
        log_info("%s can join at %s", local ? "only this machine" : "friends",
                 address_text(reach.addresses[i]).text);
    }
    if (!responder_port_is_searched(bound.port)) {
        log_warning(
            "the list of matches searches only ports %d to %d, so players must type the address",
            DEFAULT_PORT, LAST_DEFAULT_PORT);
    } else if (!host_is_any(bound.host) && !host_is_loopback(bound.host)) {
        log_warning("bound to one address, the server hears no broadcast, so players on other "
                    "machines must type the address");
    }
}
