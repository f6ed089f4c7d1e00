/* The least that an ENet server can cost: one packet each way for each client, 60 times a second,
 * on loopback, with no game. Each side sends packets of BYTES.
 *
 *   enet-floor serve CLIENTS BYTES               prints its port, then "joined" once they all have
 *   enet-floor join CLIENTS BYTES PORT PERCENT   each sends on that share of the ticks
 *
 * Either ends by itself after a few minutes. */
#include <enet/enet.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "shared/base/require.h"
#include "shared/base/text.h"

enum {
    BYTES_MAX = 1200,
    TICK_HZ = 60,
    TICKS_MAX = 300 * TICK_HZ,
    CLIENTS_MAX = 1024,
    RECEIVE_BUFFER_BYTES = 4 << 20,
};

static void sleep_until_tick(uint64_t start_ns, int tick)
{
    const uint64_t deadline_ns = start_ns + (uint64_t)tick * 1000000000 / TICK_HZ;
    const uint64_t now_ns = uv_hrtime();
    if (now_ns < deadline_ns) {
        uv_sleep((unsigned)((deadline_ns - now_ns) / 1000000 + 1));
    }
}

static void drain(ENetHost *host)
{
    ENetEvent event;
    while (enet_host_service(host, &event, 0) > 0) {
        do {
            if (event.type == ENET_EVENT_TYPE_CONNECT) {
                /* Or ENet would skip sends whenever the round trip rose. */
                enet_peer_throttle_configure(event.peer, 5000, 2, 0);
            } else if (event.type == ENET_EVENT_TYPE_RECEIVE) {
                enet_packet_destroy(event.packet);
            }
        } while (enet_host_check_events(host, &event) > 0);
    }
}

static void send_to_all(ENetHost *host, size_t size)
{
    static const uint8_t payload[BYTES_MAX];
    for (ENetPeer *peer = host->peers; peer < host->peers + host->peerCount; peer++) {
        if (peer->state == ENET_PEER_STATE_CONNECTED) {
            enet_peer_send(peer, 0, enet_packet_create(payload, size, 0));
        }
    }
    enet_host_flush(host);
}

static ENetAddress loopback(int port)
{
    ENetAddress address = {.port = (enet_uint16)port};
    enet_address_set_host_ip(&address, "127.0.0.1");
    return address;
}

static void serve(int clients, size_t size)
{
    const ENetAddress address = loopback(0);
    ENetHost *host = enet_host_create(&address, (size_t)clients, 1, 0, 0);
    REQUIRE(host != NULL);
    enet_socket_set_option(host->socket, ENET_SOCKOPT_RCVBUF, RECEIVE_BUFFER_BYTES);
    printf("%d\n", host->address.port);
    const uint64_t start_ns = uv_hrtime();
    bool announced = false;
    for (int tick = 0; tick < TICKS_MAX; tick++) {
        drain(host);
        send_to_all(host, size);
        if (!announced && host->connectedPeers == (size_t)clients) {
            announced = puts("joined") >= 0;
        }
        sleep_until_tick(start_ns, tick + 1);
    }
    enet_host_destroy(host);
}

static void join(int clients, size_t size, int port, int percent)
{
    ENetHost *hosts[CLIENTS_MAX];
    const ENetAddress server = loopback(port);
    for (int i = 0; i < clients; i++) {
        hosts[i] = enet_host_create(NULL, 1, 1, 0, 0);
        REQUIRE(hosts[i] != NULL && enet_host_connect(hosts[i], &server, 1, 0) != NULL);
    }
    const uint64_t start_ns = uv_hrtime();
    for (int tick = 0; tick < TICKS_MAX; tick++) {
        for (int i = 0; i < clients; i++) {
            drain(hosts[i]);
            if ((tick + i) * percent % 100 < percent) {
                send_to_all(hosts[i], size);
            }
        }
        sleep_until_tick(start_ns, tick + 1);
    }
    for (int i = 0; i < clients; i++) {
        enet_host_destroy(hosts[i]);
    }
}

static int whole_number(const char *text, int most)
{
    double number = 0;
    return text_to_number(text, &number) && number >= 1 && number <= most ? (int)number : 0;
}

int main(int argc, char **argv)
{
    REQUIRE(enet_initialize() == 0 && setvbuf(stdout, NULL, _IOLBF, 0) == 0);
    const int clients = argc >= 4 ? whole_number(argv[2], CLIENTS_MAX) : 0;
    const int size = clients > 0 ? whole_number(argv[3], BYTES_MAX) : 0;
    const int port = argc == 6 ? whole_number(argv[4], UINT16_MAX) : 0;
    const int percent = port > 0 ? whole_number(argv[5], 100) : 0;
    if (size > 0 && argc == 4 && strcmp(argv[1], "serve") == 0) {
        serve(clients, (size_t)size);
    } else if (size > 0 && percent > 0 && strcmp(argv[1], "join") == 0) {
        join(clients, (size_t)size, port, percent);
    } else {
        (void)fprintf(stderr,
                      "usage: enet-floor serve CLIENTS BYTES | join CLIENTS BYTES PORT PERCENT\n");
        return 2;
    }
    return 0;
}
