#include "server/soak/web_door.h"

#include <stdlib.h>

#include "protocol/transport/enet/udp_transport.h"
#include "server/web/site.h"
#include "shared/base/memory.h"
#include "shared/base/require.h"

struct WebDoor {
    uv_loop_t loop;
    Transport *udp; /* Only for the data channels that share its port. */
    Site *site;
};

WebDoor *web_door_open(Match *match, int peer_limit, Error *error)
{
    static const OptionList none;
    const Address any_port = {HOST_LOOPBACK, 0};
    WebDoor *door = NEW(WebDoor);
    REQUIRE(uv_loop_init(&door->loop) == 0);
    door->udp = udp_transport_create(
        (TransportOptions){.listen = true, .address = any_port, .peer_limit = peer_limit}, NULL,
        error);
    door->site = door->udp ? site_create(&door->loop,
                                         &(SiteOptions){any_port, door->udp, &none, &none}, error)
                           : NULL;
    if (!door->site) {
        web_door_close(door);
        return NULL;
    }
    match_add_transport(match, site_transport(door->site));
    return door;
}

static void close_handle(uv_handle_t *handle, void *context)
{
    (void)context;
    if (!uv_is_closing(handle)) {
        uv_close(handle, NULL);
    }
}

void web_door_close(WebDoor *door)
{
    if (!door) {
        return;
    }
    uv_walk(&door->loop, close_handle, NULL);
    uv_run(&door->loop, UV_RUN_DEFAULT);
    site_destroy(door->site);
    transport_destroy(door->udp);
    REQUIRE(uv_loop_close(&door->loop) == 0);
    free(door);
}

Address web_door_address(const WebDoor *door)
{
    return door ? site_address(door->site) : (Address){0};
}

void web_door_poll(WebDoor *door, uint64_t now_ns)
{
    if (!door) {
        return;
    }
    uv_run(&door->loop, UV_RUN_NOWAIT);
    for (TransportEvent event; transport_poll(door->udp, now_ns, &event);) {
        /* Nobody connects to it by ENet. */
    }
}
