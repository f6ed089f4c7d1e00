/* A real session against servers that are broken. */
#include "tests/sim/net/rig/rig_puppet.h"

typedef struct {
    Rig *rig;
    Guest *guest;
    Puppet *server;
    MapBlob blob;
} Visit;

/* Up to the offer of a map. */
static Visit visit_start(bool true_hash)
{
    Visit visit = {.rig = rig_create(NULL)};
    visit.guest = rig_add_guest(visit.rig, (SessionOptions){0}, PERFECT_LINK);
    visit.server = rig_serve_by_puppet(visit.rig);
    Map *map = map_create("yard", 20, 20);
    visit.blob = map_blob_pack(map);
    map_destroy(map);
    Welcome welcome = {.seat_count = 1};
    puppet_send(visit.server, &(Message){.kind = MESSAGE_WELCOME, .welcome = welcome});
    MapOffer offer = {.size = (int)visit.blob.size, .hash = visit.blob.hash};
    offer.hash.bytes[0] ^= !true_hash;
    puppet_send(visit.server, &(Message){.kind = MESSAGE_MAP_OFFER, .map_offer = offer});
    return visit;
}

static void send_map(Visit *visit, size_t size)
{
    Bytes piece = {visit->blob.data, (int)size};
    puppet_send(visit->server, &(Message){.kind = MESSAGE_MAP_PIECE, .bytes = piece});
    rig_run_with(visit->rig, visit->server, 5);
}

static void visit_end(Visit *visit)
{
    map_blob_release(&visit->blob);
    rig_destroy_puppet(visit->rig, visit->server);
    rig_destroy(visit->rig);
}

TEST(a_download_that_stops_halfway_shows_its_progress_and_times_out)
{
    Visit visit = visit_start(true);
    send_map(&visit, visit.blob.size / 2);
    const SessionStatus *status = session_status(visit.guest->session);
    assert_int_equal(status->phase, SESSION_DOWNLOADING);
    assert_near(status->progress, 0.5, 0.03);
    rig_run_with(visit.rig, visit.server, SECONDS(16));
    assert_int_equal(status->phase, SESSION_ENDED);
    assert_says(visit.guest, "download timed out");
    visit_end(&visit);
}

TEST(a_download_can_be_cancelled)
{
    Visit visit = visit_start(true);
    send_map(&visit, visit.blob.size / 2);
    session_leave(visit.guest->session, visit.rig->now_ns);
    rig_run_with(visit.rig, visit.server, 5);
    assert_int_equal(session_status(visit.guest->session)->phase, SESSION_ENDED);
    assert_int_equal(visit.server->dismissal, REFUSAL_LEFT);
    visit_end(&visit);
}

TEST(a_map_with_the_wrong_hash_is_refused)
{
    Visit visit = visit_start(false);
    send_map(&visit, visit.blob.size);
    assert_int_equal(session_status(visit.guest->session)->reason, REFUSAL_BAD_MAP);
    assert_says(visit.guest, "hash");
    assert_int_equal(visit.server->heard[MESSAGE_READY], 0);
    visit_end(&visit);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_download_that_stops_halfway_shows_its_progress_and_times_out),
        cmocka_unit_test(a_download_can_be_cancelled),
        cmocka_unit_test(a_map_with_the_wrong_hash_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
