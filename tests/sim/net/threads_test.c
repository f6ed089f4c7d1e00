/* Worker threads change no byte that leaves. CI also runs this under the thread sanitiser. */
#include <sodium.h>

#include "protocol/transport/enet/udp_transport.h"
#include "shared/math/hash.h"
#include "shared/math/rng.h"
#include "shared/platform/thread_pool.h"
#include "tests/sim/net/rig/rig.h"

enum { GUESTS = 48, THREADS = 4 };

static Rng chance;

static void draw_bytes(void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        ((uint8_t *)bytes)[i] = (uint8_t)rng_next(&chance);
    }
}

static uint32_t draw_word(void)
{
    return (uint32_t)rng_next(&chance);
}

typedef struct {
    uint64_t hash;
    int packets;
} Sent;

static Sent sent;
static const TransportBackend *untapped;

static bool tap(Transport *transport, PeerId peer, Channel channel, const void *data, size_t size)
{
    sent.hash = hash_bytes(hash_u64(sent.hash, (uint64_t)peer), data, size);
    sent.packets++;
    return untapped->send(transport, peer, channel, data, size);
}

/* Gives neighbouring items to different workers, last first, as no thread can be made to. */
static void run_scrambled(Workers *workers, WorkerJob *job, void *context, int count, int grain)
{
    (void)grain;
    for (int item = count - 1; item >= 0; item--) {
        job(context, item % workers->count, item);
    }
}

/* With the same keys each time, so that the sealed bytes can be compared. */
static Sent play(ModeId mode, Workers *workers)
{
    chance = rng_make(1);
    sent = (Sent){0};
    MatchOptions options = rig_options("random:64");
    options.rotation[0].mode = mode;
    options.max_clients = GUESTS;
    options.workers = workers;
    Rig *rig = rig_create(&options);
    untapped = rig->transport->backend;
    TransportBackend tapped = *untapped;
    tapped.send = tap;
    rig->transport->backend = &tapped;
    for (int i = 0; i < GUESTS; i++) {
        const Faults faults = {.latency_ms = i % 5 * 20, .loss_percent = i % 3 * 4};
        Guest *guest =
            rig_add_guest(rig, (SessionOptions){.spectate = i % 20 == 0, .patient = true}, faults);
        guest->bot = bot_create(BRAIN_DEFAULT, SKILL_HARD, (uint64_t)i);
    }
    rig_run(rig, SECONDS(5));
    assert_true(match_counters(rig->match).snapshots > (uint64_t)GUESTS * SECONDS(2));
    rig_destroy(rig);
    return sent;
}

TEST(any_number_of_workers_sends_the_same_bytes_in_the_same_order)
{
    Workers *pool = thread_pool_create(THREADS);
    const ModeId modes[] = {MODE_DEATHMATCH, MODE_TEAMS};
    for (int i = 0; i < 2; i++) {
        const Sent alone = play(modes[i], NULL);
        const Sent threaded = play(modes[i], pool);
        const Sent scrambled = play(modes[i], &(Workers){THREADS, run_scrambled});
        assert_int_equal(threaded.packets, alone.packets);
        assert_int_equal(threaded.hash, alone.hash);
        assert_int_equal(scrambled.hash, alone.hash);
    }
    thread_pool_destroy(pool);
}

static void count_item(void *context, int worker, int item)
{
    (void)worker;
    ((int *)context)[item]++;
}

TEST(a_pool_does_each_item_once_in_each_loop)
{
    enum { ITEMS = 100, LOOPS = 3000 };
    Workers *pool = thread_pool_create(THREADS);
    int done[ITEMS] = {0};
    for (int loop = 0; loop < LOOPS; loop++) {
        workers_run(pool, count_item, done, 1 + loop % ITEMS, 1 + loop % 7);
    }
    for (int item = 0; item < ITEMS; item++) {
        assert_int_equal(done[item], (ITEMS - item) * (LOOPS / ITEMS));
    }
    thread_pool_destroy(pool);
}

static int exchange(Transport *transport, TransportEventKind counted)
{
    int count = 0;
    for (TransportEvent event; transport_poll(transport, 1, &event);) {
        count += event.kind == counted;
    }
    transport_flush(transport, 1);
    return count;
}

TEST(workers_share_a_flush_and_lose_no_datagram)
{
    enum { CLIENTS = 20, PACKETS = 30 };
    Error error;
    Workers *pool = thread_pool_create(THREADS);
    const Address anywhere = {HOST_LOOPBACK, 0};
    Transport *server = udp_transport_create(
        (TransportOptions){true, anywhere, CLIENTS, .workers = pool}, NULL, &error);
    Transport *clients[CLIENTS];
    for (int i = 0; i < CLIENTS; i++) {
        clients[i] = udp_transport_create((TransportOptions){.address = anywhere, .peer_limit = 1},
                                          NULL, &error);
        transport_connect(clients[i], transport_address(server), 1);
        for (int round = 0; round < 4; round++) {
            exchange(clients[i], TRANSPORT_CONNECTED);
            exchange(server, TRANSPORT_CONNECTED);
        }
    }
    const uint64_t before = transport_counters(server).sent_datagrams;
    for (int i = 0; i < CLIENTS * PACKETS; i++) {
        assert_true(transport_send(server, i % CLIENTS, CHANNEL_UNRELIABLE, &i, sizeof i));
    }
    transport_flush(server, 1);
    assert_int_equal(transport_counters(server).sent_datagrams - before, CLIENTS * PACKETS);
    for (int i = 0; i < CLIENTS; i++) {
        assert_int_equal(exchange(clients[i], TRANSPORT_RECEIVED), PACKETS);
        transport_destroy(clients[i]);
    }
    transport_destroy(server);
    thread_pool_destroy(pool);
}

int main(void)
{
    static randombytes_implementation seeded = {.random = draw_word, .buf = draw_bytes};
    randombytes_set_implementation(&seeded);
    /* Its first start draws some bytes, which no run should miss. */
    if (sodium_init() < 0) {
        return 1;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_number_of_workers_sends_the_same_bytes_in_the_same_order),
        cmocka_unit_test(a_pool_does_each_item_once_in_each_loop),
        cmocka_unit_test(workers_share_a_flush_and_lose_no_datagram),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
