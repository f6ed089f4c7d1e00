/* The page's transport: a WebLink over the browser's WebSocket and data channel. */
#include <stdlib.h>
#include <string.h>

#include "client/platform/network.h"
#include "client/platform/web/imports.h"
#include "protocol/transport/web_link.h"
#include "shared/base/memory.h"

enum { SERVER = 0 };

typedef struct {
    Transport base;
    bool to_lesson;
    bool dialled;
    bool open;
    WebLink link;
    uint8_t frame[WEB_HEADER_BYTES + TRANSPORT_RELIABLE_BYTES_MAX];
} PageTransport;

struct Connector {
    int peer_limit;
    bool to_lesson;
};

static void send_frame(void *context, Carrier carrier, uint8_t header, const void *body,
                       size_t size)
{
    Transport *transport = context;
    transport->counters.sent_bytes += WEB_HEADER_BYTES + size;
    transport->counters.sent_datagrams++;
    page_send((int)carrier, header, body, size);
}

static PeerId page_transport_connect(Transport *transport, Address address)
{
    (void)address;
    PageTransport *page = (PageTransport *)transport;
    page->dialled = true;
    page->open = false;
    page->link = web_link_make(send_frame, page, transport->now_ns);
    page_connect(page->to_lesson);
    return SERVER;
}

static void hang_up(PageTransport *page)
{
    page->dialled = page->open = false;
    page_disconnect();
}

static bool take(PageTransport *page, Arrived arrived, size_t size, TransportEvent *event)
{
    if (arrived == ARRIVED_OPEN) {
        page->open = true;
        event->kind = TRANSPORT_CONNECTED;
        return true;
    }
    page->base.counters.received_bytes += size;
    page->base.counters.received_datagrams++;
    return arrived == ARRIVED_END ||
           web_link_take(&page->link, page->base.now_ns,
                         arrived == ARRIVED_BY_STREAM ? CARRIER_STREAM : CARRIER_DATAGRAM,
                         page->frame, size, event);
}

static bool page_transport_poll(Transport *transport, TransportEvent *event)
{
    PageTransport *page = (PageTransport *)transport;
    if (!page->dialled) {
        return false;
    }
    *event = (TransportEvent){TRANSPORT_DISCONNECTED, SERVER, .reason = TRANSPORT_REASON_TIMEOUT};
    page->link.is_hidden = page_is_hidden();
    bool found = false;
    size_t size = 0;
    for (Arrived arrived; !found && (arrived = page_receive(page->frame, sizeof page->frame,
                                                            &size)) != ARRIVED_NOTHING;) {
        found = take(page, arrived, size, event);
    }
    page->link.channel_is_open = page_channel_is_open();
    found = found || (page->open ? !web_link_maintain(&page->link, transport->now_ns)
                                 : transport_waited(transport, page->link.heard_ns,
                                                    TRANSPORT_HANDSHAKE_TIMEOUT_MS));
    if (found && event->kind == TRANSPORT_DISCONNECTED) {
        hang_up(page);
    }
    return found;
}

static bool page_transport_send(Transport *transport, PeerId peer, Channel channel,
                                const void *data, size_t size)
{
    (void)peer;
    PageTransport *page = (PageTransport *)transport;
    if (page->open) {
        web_link_send(&page->link, transport->now_ns, channel, data, size);
    }
    return page->open;
}

static void page_transport_disconnect(Transport *transport, PeerId peer, uint32_t reason)
{
    (void)peer;
    PageTransport *page = (PageTransport *)transport;
    if (page->open) {
        web_link_say_goodbye(&page->link, reason);
    }
    hang_up(page);
}

static PeerInfo page_transport_peer(const Transport *transport, PeerId peer)
{
    (void)peer;
    const PageTransport *page = (const PageTransport *)transport;
    return page->open ? web_link_info(&page->link, transport->now_ns) : (PeerInfo){0};
}

static bool page_transport_take_signal(Transport *transport, PeerId peer, Signal *signal)
{
    (void)transport;
    (void)peer;
    return page_take_offer(signal->text, sizeof signal->text);
}

static void page_transport_give_signal(Transport *transport, PeerId peer, const Signal *signal)
{
    (void)transport;
    (void)peer;
    page_give_answer(signal->text);
}

/* The browser sends each frame at once. */
static void page_transport_flush(Transport *transport)
{
    (void)transport;
}

static void page_transport_destroy(Transport *transport)
{
    hang_up((PageTransport *)transport);
    free(transport);
}

/* It lacks what only a server calls. */
static const TransportBackend page_backend = {
    .destroy = page_transport_destroy,
    .connect = page_transport_connect,
    .poll = page_transport_poll,
    .send = page_transport_send,
    .flush = page_transport_flush,
    .disconnect = page_transport_disconnect,
    .peer = page_transport_peer,
    .take_signal = page_transport_take_signal,
    .give_signal = page_transport_give_signal,
};

Connector *connector_start(const char *address, int peer_limit)
{
    Connector *connector = NEW(Connector);
    connector->to_lesson = strcmp(address, CONNECTOR_LESSON) == 0;
    connector->peer_limit = peer_limit;
    return connector;
}

bool connector_poll(Connector *connector, ConnectorResult *result)
{
    if (connector->to_lesson && !page_load_lesson()) {
        return false;
    }
    PageTransport *page = NEW(PageTransport);
    page->base = (Transport){.backend = &page_backend, .options.peer_limit = connector->peer_limit};
    page->to_lesson = connector->to_lesson;
    *result = (ConnectorResult){.transport = &page->base};
    return true;
}

void connector_destroy(Connector *connector)
{
    free(connector);
}
