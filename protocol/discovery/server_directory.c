#include "protocol/discovery/server_directory.h"

#include <string.h>

#define MILLISECOND_NS UINT64_C(1000000)

DiscoveryDatagram directory_query(uint64_t now_ns)
{
    return advert_write_query(now_ns);
}

static bool is_recent(uint64_t then_ns, uint64_t now_ns)
{
    return then_ns <= now_ns && now_ns - then_ns < DIRECTORY_MEMORY_MS * MILLISECOND_NS;
}

/* A server that restarted has a new id at its old address, and is still one server. */
static Listing *find(Directory *directory, uint64_t server_id, Address from)
{
    for (int i = 0; i < directory->count; i++) {
        Listing *listing = &directory->listings[i];
        if (listing->server_id == server_id || address_equal(listing->address, from)) {
            return listing;
        }
    }
    return NULL;
}

void directory_hear(Directory *directory, Address from, const uint8_t *data, size_t size,
                    uint64_t now_ns)
{
    DiscoveryAnswer answer;
    if (!advert_read_answer(data, size, &answer) || !is_recent(answer.token, now_ns)) {
        return;
    }
    Listing *listing = find(directory, answer.server_id, from);
    if (listing == NULL) {
        if (directory->count == DIRECTORY_LISTINGS_MAX) {
            return;
        }
        listing = &directory->listings[directory->count++];
    } else if (!host_equal(listing->address.host, HOST_LOOPBACK) &&
               !address_equal(listing->address, from)) {
        /* Of a server's several addresses, keep the first that a friend could use too. */
        return;
    }
    *listing = (Listing){
        .server_id = answer.server_id,
        .address = from,
        .advert = answer.advert,
        .ping_ms = (int)((now_ns - answer.token + MILLISECOND_NS / 2) / MILLISECOND_NS),
        .heard_ns = now_ns,
    };
}

void directory_remove(Directory *directory, int index)
{
    directory->count--;
    memmove(&directory->listings[index], &directory->listings[index + 1],
            (size_t)(directory->count - index) * sizeof(Listing));
}

void directory_forget_silent(Directory *directory, uint64_t now_ns)
{
    for (int i = directory->count - 1; i >= 0; i--) {
        if (!is_recent(directory->listings[i].heard_ns, now_ns)) {
            directory_remove(directory, i);
        }
    }
}

static bool add_once(LanTargets *targets, uint32_t ip)
{
    for (int i = 0; i < targets->count; i++) {
        if (targets->ips[i] == ip) {
            return false;
        }
    }
    if (targets->count == LAN_TARGETS_MAX) {
        return false;
    }
    targets->ips[targets->count++] = ip;
    return true;
}

void lan_add_interface(LanTargets *targets, uint32_t ip, uint32_t netmask)
{
    bool is_loopback = host_is_loopback(host_from_ipv4(ip));
    bool is_point_to_point = ~netmask <= 1;
    if (!is_loopback && !is_point_to_point && add_once(targets, ip | ~netmask)) {
        targets->network_count++;
    }
    add_once(targets, ip);
}
