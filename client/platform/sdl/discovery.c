/* Asks the LAN for servers, over UDP and on a thread of its own. */
#include <stdio.h>
#include <stdlib.h>
#include <uv.h>

#include "client/platform/discovery.h"
#include "protocol/transport/socket_address.h"
#include "shared/base/memory.h"
#include "shared/base/require.h"

struct Finder {
    uv_thread_t thread;
    uv_loop_t loop;
    uv_udp_t socket;
    uv_timer_t asking;
    uv_async_t stopping;
    uint32_t only_ip;
    uint64_t asked_ns;
    char received[DISCOVERY_DATAGRAM_BYTES];
    uv_mutex_t lock; /* Guards the findings. */
    Findings findings;
};

/* For every IPv4 interface that is up now. */
static LanTargets lan_targets(void)
{
    LanTargets targets = {0};
    uv_interface_address_t *interfaces = NULL;
    int count = 0;
    if (uv_interface_addresses(&interfaces, &count) == 0) {
        for (int i = 0; i < count; i++) {
            if (interfaces[i].address.address4.sin_family == AF_INET) {
                lan_add_interface(&targets, ntohl(interfaces[i].address.address4.sin_addr.s_addr),
                                  ntohl(interfaces[i].netmask.netmask4.sin_addr.s_addr));
            }
        }
        uv_free_interface_addresses(interfaces, count);
    }
    lan_add_interface(&targets, INADDR_LOOPBACK, IN_CLASSA_NET);
    return targets;
}

static void advise(Findings *findings, uint32_t only_ip, int network_count)
{
    const int last_port = DEFAULT_PORT + DEFAULT_PORT_COUNT - 1;
    if (only_ip != INADDR_ANY) {
        snprintf(findings->advice, sizeof findings->advice,
                 "No match answers at %s, on UDP ports %d to %d.",
                 host_text(host_from_ipv4(only_ip)).text, DEFAULT_PORT, last_port);
    } else if (network_count == 0) {
        snprintf(findings->advice, sizeof findings->advice,
                 "No match was found, and this computer is on no local network. "
                 "Check its cable or Wi-Fi.");
    } else {
        snprintf(findings->advice, sizeof findings->advice,
                 "No match was found. Perhaps nobody is hosting yet, the host is on another "
                 "network or a guest Wi-Fi, or a firewall blocks UDP ports %d to %d. "
                 "The host's own address may still work.",
                 DEFAULT_PORT, last_port);
    }
}

/* Interfaces are listed afresh each time, because a cable may have been plugged in. A send that
 * fails is no error: that network just has nothing to list. */
static void ask(uv_timer_t *timer)
{
    Finder *finder = timer->loop->data;
    LanTargets targets = {.ips = {finder->only_ip}, .count = 1};
    if (finder->only_ip == INADDR_ANY) {
        targets = lan_targets();
    }
    finder->asked_ns = uv_hrtime();
    DiscoveryDatagram query = directory_query(finder->asked_ns);
    uv_buf_t buffer = uv_buf_init((char *)query.bytes, (unsigned)query.size);
    for (int i = 0; i < targets.count; i++) {
        for (int port = DEFAULT_PORT; port < DEFAULT_PORT + DEFAULT_PORT_COUNT; port++) {
            struct sockaddr_in to =
                address_to_socket((Address){host_from_ipv4(targets.ips[i]), (uint16_t)port});
            uv_udp_try_send(&finder->socket, &buffer, 1, (const struct sockaddr *)&to);
        }
    }
    uv_mutex_lock(&finder->lock);
    directory_forget_silent(&finder->findings.directory, uv_hrtime());
    advise(&finder->findings, finder->only_ip, targets.network_count);
    uv_mutex_unlock(&finder->lock);
}

static void lend_buffer(uv_handle_t *socket, size_t suggested_size, uv_buf_t *buffer)
{
    (void)suggested_size;
    Finder *finder = socket->loop->data;
    *buffer = uv_buf_init(finder->received, sizeof finder->received);
}

/* So that a venue cannot aim many queries at one socket, at a group, or at this machine. */
static bool may_ask(const Referral *referral, int index, Host venue)
{
    const Address match = referral->addresses[index];
    for (int i = 0; i < index; i++) {
        if (address_equal(referral->addresses[i], match)) {
            return false;
        }
    }
    const bool is_here = host_is_any(match.host) || host_is_loopback(match.host);
    return !IN_MULTICAST(host_to_ipv4(match.host)) && (!is_here || host_is_loopback(venue));
}

/* Only the one address that the player named may send us elsewhere, and only once for each query.
 */
static void follow_referral(Finder *finder, Address from, const uint8_t *data, size_t size)
{
    Referral referral;
    if (finder->only_ip == INADDR_ANY || host_to_ipv4(from.host) != finder->only_ip ||
        !advert_read_referral(data, size, &referral) || referral.token != finder->asked_ns ||
        finder->asked_ns == 0) {
        return;
    }
    finder->asked_ns = 0;
    DiscoveryDatagram query = directory_query(uv_hrtime());
    const uv_buf_t buffer = uv_buf_init((char *)query.bytes, (unsigned)query.size);
    uv_udp_set_broadcast(&finder->socket, 0);
    for (int i = 0; i < referral.count; i++) {
        const Address match = referral.addresses[i];
        const struct sockaddr_in to = address_to_socket(match);
        if (may_ask(&referral, i, from.host)) {
            uv_udp_try_send(&finder->socket, &buffer, 1, (const struct sockaddr *)&to);
        }
    }
    uv_udp_set_broadcast(&finder->socket, 1);
}

static void hear(uv_udp_t *socket, ssize_t size, const uv_buf_t *buffer,
                 const struct sockaddr *sender, unsigned flags)
{
    (void)flags;
    Finder *finder = socket->loop->data;
    if (size > 0 && sender != NULL) {
        const Address address = address_from_socket((const struct sockaddr_in *)sender);
        follow_referral(finder, address, (const uint8_t *)buffer->base, (size_t)size);
        uv_mutex_lock(&finder->lock);
        directory_hear(&finder->findings.directory, address, (const uint8_t *)buffer->base,
                       (size_t)size, uv_hrtime());
        uv_mutex_unlock(&finder->lock);
    }
}

static int open_socket(Finder *finder)
{
    struct sockaddr_in any = address_to_socket((Address){HOST_ANY, 0});
    int status = uv_udp_bind(&finder->socket, (const struct sockaddr *)&any, 0);
    if (status == 0) {
        status = uv_udp_set_broadcast(&finder->socket, 1);
    }
    return status == 0 ? uv_udp_recv_start(&finder->socket, lend_buffer, hear) : status;
}

static void stop(uv_async_t *stopping)
{
    uv_stop(stopping->loop);
}

static void run(void *loop)
{
    uv_run(loop, UV_RUN_DEFAULT);
}

static int start(Finder *finder)
{
    uv_udp_init(&finder->loop, &finder->socket);
    uv_timer_init(&finder->loop, &finder->asking);
    uv_timer_start(&finder->asking, ask, 0, FINDER_INTERVAL_MS);
    int status = open_socket(finder);
    if (status == 0) {
        status = uv_async_init(&finder->loop, &finder->stopping, stop);
    }
    return status == 0 ? uv_thread_create(&finder->thread, run, &finder->loop) : status;
}

static void close_handle(uv_handle_t *handle, void *unused)
{
    (void)unused;
    uv_close(handle, NULL);
}

static void close_loop(uv_loop_t *loop)
{
    uv_walk(loop, close_handle, NULL);
    uv_run(loop, UV_RUN_DEFAULT);
    uv_loop_close(loop);
}

Finder *finder_create(Host only, Error *error)
{
    Finder *finder = NEW(Finder);
    finder->only_ip = host_to_ipv4(only);
    REQUIRE(uv_mutex_init(&finder->lock) == 0);
    int status = uv_loop_init(&finder->loop);
    if (status == 0) {
        finder->loop.data = finder;
        status = start(finder);
        if (status == 0) {
            return finder;
        }
        close_loop(&finder->loop);
    }
    uv_mutex_destroy(&finder->lock);
    free(finder);
    error_set(error, "cannot search for matches: %s", uv_strerror(status));
    return NULL;
}

void finder_destroy(Finder *finder)
{
    if (finder == NULL) {
        return;
    }
    uv_async_send(&finder->stopping);
    uv_thread_join(&finder->thread);
    close_loop(&finder->loop);
    uv_mutex_destroy(&finder->lock);
    free(finder);
}

void finder_read(Finder *finder, Findings *findings)
{
    uv_mutex_lock(&finder->lock);
    *findings = finder->findings;
    uv_mutex_unlock(&finder->lock);
}
