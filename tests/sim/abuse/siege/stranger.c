#include "tests/sim/abuse/siege/stranger.h"
#include "protocol/transport/enet/cookie.h"

#include <netinet/in.h>
#include <string.h>

static ENetAddress on_loopback(uint16_t port)
{
    return (ENetAddress){ENET_HOST_TO_NET_32(INADDR_LOOPBACK), port};
}

static ENetAddress server_address(const Siege *siege)
{
    return on_loopback(transport_address(siege->transport).port);
}

ENetHost *stranger_create(void)
{
    ENetAddress address = on_loopback(0);
    ENetHost *host = enet_host_create(&address, 1, CHANNEL_COUNT, 0, 0);
    assert_non_null(host);
    host->checksum = enet_crc32;
    return host;
}

void stranger_send(const Siege *siege, const ENetHost *from, void *data, size_t size)
{
    ENetAddress to = server_address(siege);
    ENetBuffer buffer = {.data = data, .dataLength = size};
    assert_int_equal(enet_socket_send(from->socket, &to, &buffer, 1), size);
}

void stranger_seal(uint8_t *datagram, size_t size, uint32_t connection)
{
    memcpy(datagram + sizeof(uint16_t), &connection, sizeof connection);
    uint32_t checksum = enet_crc32(&(ENetBuffer){.data = datagram, .dataLength = size}, 1);
    memcpy(datagram + sizeof(uint16_t), &checksum, sizeof checksum);
}

void stranger_run(Siege *siege, ENetHost *stranger, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        for (ENetEvent event; enet_host_service(stranger, &event, 0) > 0;) {
            enet_packet_destroy(event.packet);
        }
        siege_run(siege, 1);
    }
}

static int keep_cookie(ENetHost *host, ENetEvent *event)
{
    (void)event;
    return cookie_read_retry(host->receivedData, host->receivedDataLength, host->peers[0].data);
}

uint32_t stranger_fetch_cookie(Siege *siege, ENetHost *stranger)
{
    ENetAddress server = server_address(siege);
    Retry retry = {0};
    ENetPeer *peer = enet_host_connect(stranger, &server, CHANNEL_COUNT, COOKIE_WANTED);
    peer->data = &retry;
    stranger->intercept = keep_cookie;
    stranger_run(siege, stranger, 2);
    stranger->intercept = NULL;
    enet_peer_reset(peer);
    assert_int_not_equal(retry.cookie, 0);
    return retry.cookie;
}

ENetPeer *stranger_connect(Siege *siege, ENetHost *stranger)
{
    ENetAddress server = server_address(siege);
    ENetPeer *peer =
        enet_host_connect(stranger, &server, CHANNEL_COUNT, stranger_fetch_cookie(siege, stranger));
    stranger_run(siege, stranger, 4);
    assert_int_equal(siege_connections(siege), SIEGE_PLAYERS + 1);
    return peer;
}
