#include "protocol/discovery/finder.h"

#include <stdio.h>
#include <stdlib.h>

#include <uv.h>

#include "protocol/discovery/lan.h"
#include "shared/base/memory.h"

struct Finder {
    uv_loop_t loop;
    uv_udp_t socket;
    uv_timer_t asking;
    uv_timer_t listening;
    uint32_t only_ip;
    LanTargets targets;
    Directory directory;
    char received[DISCOVERY_DATAGRAM_BYTES];
    char advice[256];
};

static struct sockaddr_in socket_address(uint32_t ip, int port)
{
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons((uint16_t)port), .sin_addr.s_addr = htonl(ip)};
}

/* Interfaces are listed afresh each time, because a cable may have been plugged in. A send that
 * fails is no error: that network just has nothing to list. */
static void ask(uv_timer_t *timer)
{
    Finder *finder = timer->loop->data;
    finder->targets = finder->only_ip == IP_ANY
                          ? lan_targets()
                          : (LanTargets){.ips = {finder->only_ip}, .count = 1};
    DiscoveryDatagram query = directory_query(uv_hrtime());
    uv_buf_t buffer = uv_buf_init((char *)query.bytes, (unsigned)query.size);
    for (int i = 0; i < finder->targets.count; i++) {
        for (int port = DEFAULT_PORT; port < DEFAULT_PORT + DEFAULT_PORT_COUNT; port++) {
            struct sockaddr_in to = socket_address(finder->targets.ips[i], port);
            uv_udp_try_send(&finder->socket, &buffer, 1, (const struct sockaddr *)&to);
        }
    }
    directory_forget_silent(&finder->directory, uv_hrtime());
}

static void lend_buffer(uv_handle_t *socket, size_t suggested_size, uv_buf_t *buffer)
{
    (void)suggested_size;
    Finder *finder = socket->loop->data;
    *buffer = uv_buf_init(finder->received, sizeof finder->received);
}

static void hear(uv_udp_t *socket, ssize_t size, const uv_buf_t *buffer,
                 const struct sockaddr *sender, unsigned flags)
{
    (void)flags;
    Finder *finder = socket->loop->data;
    if (size > 0 && sender != NULL) {
        const struct sockaddr_in *from = (const struct sockaddr_in *)sender;
        Address address = {ntohl(from->sin_addr.s_addr), ntohs(from->sin_port)};
        directory_hear(&finder->directory, address, (const uint8_t *)buffer->base, (size_t)size,
                       uv_hrtime());
    }
}

static int open_socket(Finder *finder)
{
    struct sockaddr_in any = socket_address(IP_ANY, 0);
    int status = uv_udp_bind(&finder->socket, (const struct sockaddr *)&any, 0);
    if (status == 0) {
        status = uv_udp_set_broadcast(&finder->socket, 1);
    }
    return status == 0 ? uv_udp_recv_start(&finder->socket, lend_buffer, hear) : status;
}

Finder *finder_create(uint32_t only_ip, Error *error)
{
    Finder *finder = NEW(Finder);
    int status = uv_loop_init(&finder->loop);
    if (status == 0) {
        finder->loop.data = finder;
        finder->only_ip = only_ip;
        uv_udp_init(&finder->loop, &finder->socket);
        uv_timer_init(&finder->loop, &finder->asking);
        uv_timer_init(&finder->loop, &finder->listening);
        uv_timer_start(&finder->asking, ask, 0, FINDER_INTERVAL_MS);
        status = open_socket(finder);
        if (status == 0) {
            return finder;
        }
        finder_destroy(finder);
    } else {
        free(finder);
    }
    error_set(error, "cannot search for matches: %s", uv_strerror(status));
    return NULL;
}

void finder_destroy(Finder *finder)
{
    if (finder == NULL) {
        return;
    }
    uv_close((uv_handle_t *)&finder->socket, NULL);
    uv_close((uv_handle_t *)&finder->asking, NULL);
    uv_close((uv_handle_t *)&finder->listening, NULL);
    uv_run(&finder->loop, UV_RUN_DEFAULT);
    uv_loop_close(&finder->loop);
    free(finder);
}

void finder_poll(Finder *finder)
{
    uv_run(&finder->loop, UV_RUN_NOWAIT);
}

static void stop_listening(uv_timer_t *timer)
{
    uv_stop(timer->loop);
}

void finder_listen(Finder *finder, int duration_ms)
{
    uv_update_time(&finder->loop);
    uv_timer_start(&finder->listening, stop_listening, (uint64_t)duration_ms, 0);
    uv_run(&finder->loop, UV_RUN_DEFAULT);
}

const Directory *finder_directory(const Finder *finder)
{
    return &finder->directory;
}

const char *finder_advice(Finder *finder)
{
    const int last_port = DEFAULT_PORT + DEFAULT_PORT_COUNT - 1;
    if (finder->only_ip != IP_ANY) {
        snprintf(finder->advice, sizeof finder->advice,
                 "No match answers at %s, on UDP ports %d to %d.",
                 address_ip_text(finder->only_ip).text, DEFAULT_PORT, last_port);
    } else if (finder->targets.network_count == 0) {
        snprintf(finder->advice, sizeof finder->advice,
                 "No match was found, and this computer is on no local network. "
                 "Check its cable or Wi-Fi.");
    } else {
        snprintf(finder->advice, sizeof finder->advice,
                 "No match was found. Perhaps nobody is hosting yet, the host is on another "
                 "network or a guest Wi-Fi, or a firewall blocks UDP ports %d to %d. "
                 "The host's own address may still work.",
                 DEFAULT_PORT, last_port);
    }
    return finder->advice;
}
