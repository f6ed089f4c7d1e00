#include "protocol/transport/transport.h"

#include "shared/base/require.h"

static bool has_slot(const Transport *transport, PeerId peer)
{
    return peer >= 0 && peer < transport->options.peer_limit;
}

/* A caller may flush with a time that it read before its last poll. */
static void advance_clock(Transport *transport, uint64_t now_ns)
{
    if (now_ns > transport->now_ns) {
        transport->now_ns = now_ns;
    }
}

void transport_destroy(Transport *transport)
{
    if (transport) {
        transport->backend->destroy(transport);
    }
}

PeerId transport_connect(Transport *transport, Address address, uint64_t now_ns)
{
    advance_clock(transport, now_ns);
    return transport->backend->connect(transport, address);
}

bool transport_poll(Transport *transport, uint64_t now_ns, TransportEvent *event)
{
    advance_clock(transport, now_ns);
    return transport->backend->poll(transport, event);
}

bool transport_send(Transport *transport, PeerId peer, Channel channel, const void *data,
                    size_t size)
{
    size_t size_max = channel == CHANNEL_RELIABLE
                          ? TRANSPORT_RELIABLE_BYTES_MAX
                          : transport_peer(transport, peer).unreliable_bytes_max;
    return has_slot(transport, peer) && size > 0 && size <= size_max &&
           transport->backend->send(transport, peer, channel, data, size);
}

void transport_flush(Transport *transport, uint64_t now_ns)
{
    advance_clock(transport, now_ns);
    transport->backend->flush(transport);
}

void transport_disconnect(Transport *transport, PeerId peer, uint32_t reason)
{
    REQUIRE(reason != TRANSPORT_REASON_TIMEOUT);
    if (has_slot(transport, peer)) {
        transport->backend->disconnect(transport, peer, reason);
    }
}

void transport_admit(Transport *transport, PeerId peer)
{
    if (has_slot(transport, peer)) {
        transport->backend->admit(transport, peer);
    }
}

bool transport_take_signal(Transport *transport, PeerId peer, Signal *signal)
{
    return has_slot(transport, peer) && transport->backend->take_signal != NULL &&
           transport->backend->take_signal(transport, peer, signal);
}

void transport_give_signal(Transport *transport, PeerId peer, const Signal *signal)
{
    if (has_slot(transport, peer) && transport->backend->give_signal != NULL) {
        transport->backend->give_signal(transport, peer, signal);
    }
}

bool transport_is_own_host(const Transport *transport, Host host)
{
    return transport->backend->is_own_host(transport, host);
}

bool transport_allows_clients(const Transport *transport, Host host, int count)
{
    const TransportOptions *options = &transport->options;
    return options->clients_per_host_limit == 0 || count <= options->clients_per_host_limit ||
           (options->own_machine_is_exempt && transport_is_own_host(transport, host));
}

PeerInfo transport_peer(const Transport *transport, PeerId peer)
{
    return has_slot(transport, peer) ? transport->backend->peer(transport, peer) : (PeerInfo){0};
}

Address transport_address(const Transport *transport)
{
    return transport->options.address;
}

int transport_peer_limit(const Transport *transport)
{
    return transport->options.peer_limit;
}

TransportCounters transport_counters(const Transport *transport)
{
    return transport->counters;
}
