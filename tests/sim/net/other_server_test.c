/* A real session against servers that are broken, or newer than it is. */
#include "protocol/snapshot/snapshot_sender.h"
#include "tests/sim/net/rig/rig_puppet.h"

typedef struct {
    Rig *rig;
    Guest *guest;
    Puppet *server;
    MapBlob blob;
} Visit;

/* Up to the offer of a map. */
static Visit visit_start(int pawn_revision, bool true_hash)
{
    Visit visit = {.rig = rig_create(NULL)};
    visit.guest = rig_add_guest(visit.rig, (SessionOptions){0}, PERFECT_LINK);
    visit.server = rig_serve_by_puppet(visit.rig);
    Map *map = map_create("yard", 20, 20);
    visit.blob = map_blob_pack(map);
    map_destroy(map);
    Welcome welcome = {.version = 1, .pawn_revision = pawn_revision, .seat_count = 1};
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
    Visit visit = visit_start(PAWN_RULES_REVISION, true);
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
    Visit visit = visit_start(PAWN_RULES_REVISION, true);
    send_map(&visit, visit.blob.size / 2);
    session_leave(visit.guest->session, visit.rig->now_ns);
    rig_run_with(visit.rig, visit.server, 5);
    assert_int_equal(session_status(visit.guest->session)->phase, SESSION_ENDED);
    assert_int_equal(visit.server->dismissal, REFUSAL_LEFT);
    visit_end(&visit);
}

TEST(a_map_with_the_wrong_hash_is_refused)
{
    Visit visit = visit_start(PAWN_RULES_REVISION, false);
    send_map(&visit, visit.blob.size);
    assert_int_equal(session_status(visit.guest->session)->reason, REFUSAL_BAD_MAP);
    assert_says(visit.guest, "hash");
    assert_int_equal(visit.server->heard[MESSAGE_READY], 0);
    visit_end(&visit);
}

static void send_novelties(Puppet *server, const Schema *schema)
{
    puppet_send(server, &(Message){.kind = MESSAGE_ENTITY_SCHEMA, .schema = *schema});
    puppet_send(server, &(Message){.kind = MESSAGE_TUNING, .tuning = {"dragon.wingspan", 12}});
    puppet_send(server, &(Message){.kind = MESSAGE_ROUND, .round.mode = MODE_COUNT + 1});
    puppet_send(server, &(Message){.kind = MESSAGE_EVENT, .event.kind = EVENT_KIND_COUNT + 1});
    uint8_t bytes[16];
    BitWriter writer = bit_writer(bytes, sizeof bytes);
    bits_write_unsigned(&writer, MESSAGE_KIND_COUNT, 7);
    bits_write_unsigned(&writer, 4, 7);
    bits_write_bytes(&writer, "news", 4);
    puppet_send_written(server, CHANNEL_RELIABLE, &writer);
    /* As a datagram it is of an unknown kind too, since its first bit is set. */
    puppet_send_written(server, CHANNEL_UNRELIABLE, &writer);
}

enum { BODY = 1 << 16, DRAGON = 1 << 16 | 1 };

/* The player's body slides east whatever they press, beside a creature of an unknown kind. */
static void send_snapshot(Puppet *server, History *history, SnapshotSender *sender, int tick)
{
    int32_t body[FIELD_COUNT + 1] = {[FIELD_KIND] = KIND_PLAYER, [FIELD_X] = 1000 + 50 * tick,
                                     [FIELD_Y] = 5000,           [FIELD_STEP_X] = 50,
                                     [FIELD_OWNER] = 1,          [FIELD_COUNT] = tick};
    int32_t dragon[FIELD_COUNT + 1] = {[FIELD_KIND] = KIND_COUNT, [FIELD_COUNT] = -tick * tick};
    history_begin(history, (Tick)tick);
    history_add(history, BODY, body);
    history_add(history, DRAGON, dragon);
    Event events[] = {{.kind = EVENT_KIND_COUNT}, {.kind = EVENT_SHOT, .actor.seat = 0}};
    SnapshotContent content = {
        .slots = (uint16_t[]){0, 1},
        .slot_count = 2,
        .own = {.body = BODY, .pawn = {.x_mm = body[FIELD_X], .y_mm = body[FIELD_Y]}},
        .events = events,
        .event_count = 2};
    uint8_t bytes[SNAPSHOT_BYTES_MIN];
    BitWriter writer = bit_writer(bytes, sizeof bytes);
    snapshot_send(sender, history, &content, &writer);
    ledger_acknowledge(&sender->ledger, (Tick)tick);
    puppet_send_written(server, CHANNEL_UNRELIABLE, &writer);
}

TEST(a_server_with_one_more_field_kind_event_and_message_can_be_played_on)
{
    Visit visit = visit_start(PAWN_RULES_REVISION + 1, true);
    Schema schema = *schema_of_entities();
    schema.fields[schema.field_count++] = (FieldCoding){PREDICT_SAME, 0, true, 2, 2};
    send_novelties(visit.server, &schema);
    send_map(&visit, visit.blob.size);
    History *history = history_create(&schema);
    SnapshotSender sender = {0};
    visit.guest->input.move_y = INPUT_MOVE_FULL;
    for (int tick = 1; tick <= SECONDS(2); tick++) {
        send_snapshot(visit.server, history, &sender, tick);
        rig_run_with(visit.rig, visit.server, 1);
    }

    assert_int_equal(session_stats(visit.guest->session).snapshots_received, SECONDS(2));
    const View *view = visit.guest->view;
    assert_int_equal(view_find(view, DRAGON)->kind, KIND_COUNT);
    /* Its movement rules differ, so we are interpolated, and our shots are the server's. */
    assert_near(view_find(view, BODY)->position.x, 1 + 0.05 * (double)view->tick, 0.05);
    assert_near(view_find(view, BODY)->position.y, 5, 1e-6);
    assert_true(view->event_count == 1 && view->events[0].kind == EVENT_SHOT);
    snapshot_sender_release(&sender);
    history_destroy(history);
    visit_end(&visit);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_download_that_stops_halfway_shows_its_progress_and_times_out),
        cmocka_unit_test(a_download_can_be_cancelled),
        cmocka_unit_test(a_map_with_the_wrong_hash_is_refused),
        cmocka_unit_test(a_server_with_one_more_field_kind_event_and_message_can_be_played_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
