/* A released client must play on every later server, and a later client on a released server. Each
 * half of a released visit is played back against this build's other half.
 *
 * Ann starts at the yard's only spawn, 3.5, 5.5. She runs east for a second at 4 m/s, says hello,
 * and shoots the dummy at 12.5, 5.5. */
#include "tests/release/transcript/transcript.h"
#include "tests/sim/net/rig/rig_puppet.h"

static const char path[] = "tests/release/0.1/visit.txt";

/* Sends one side's packets, each before the tick on which it was first read. Returns how many were
 * unreliable. Every other one of those has a byte more, as it might from a later release. */
static int play_back(Rig *rig, Puppet *puppet, bool up)
{
    static TranscriptLine line;
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    int unreliable = 0;
    while (transcript_read(file, &line)) {
        while (transcript_tick(rig) < line.tick - up || !puppet->connected) {
            rig_run_with(rig, puppet, 1);
        }
        if (line.up == up) {
            if (line.channel == CHANNEL_UNRELIABLE && unreliable % 2 == 1) {
                line.bytes[line.size++] = UINT8_MAX;
            }
            puppet_send_bytes(puppet, line.channel, line.bytes, line.size);
            unreliable += line.channel == CHANNEL_UNRELIABLE;
        }
    }
    fclose(file);
    rig_run_with(rig, puppet, 2);
    return unreliable;
}

typedef struct {
    char chat[CHAT_TEXT_BYTES];
    int dummy_hits;
} Witness;

static void note_chat(void *witness, const ChatLine *line)
{
    memcpy(((Witness *)witness)->chat, line->text, CHAT_TEXT_BYTES);
}

static int count_dummy_hits(const Event *events, int count)
{
    int hits = 0;
    for (int i = 0; i < count; i++) {
        hits += events[i].kind == EVENT_HIT && events[i].subject.kind == KIND_DUMMY;
    }
    return hits;
}

static void note_tick(void *witness, const World *world)
{
    int count = 0;
    const Event *events = world_events(world, &count);
    ((Witness *)witness)->dummy_hits += count_dummy_hits(events, count);
}

TEST(the_released_client_plays_on_this_server)
{
    Witness witness = {0};
    MatchOptions options = transcript_match();
    options.hooks = (MatchHooks){.context = &witness, .on_tick = note_tick, .on_chat = note_chat};
    Rig *rig = rig_create(&options);
    Puppet ann = {.transport = rig_add_transport(rig, PERFECT_LINK), .manners = PUPPET_STAYS_MUTE};
    puppet_connect(&ann, transport_address(rig->transport), rig->now_ns);
    play_back(rig, &ann, true);

    const World *world = match_world(rig->match);
    assert_false(ann.dismissed);
    assert_string_equal(world_standings(world)[0].name, "Ann");
    OwnState own = world_own_state(world, 0);
    assert_near(vec2_distance(pawn_position(&own.pawn), vec2(7.5F, 5.5F)), 0, 0.1);
    assert_string_equal(witness.chat, "Grüß dich");
    assert_true(witness.dummy_hits > 0);
    /* Its acknowledgements are understood, or else every snapshot would be a full one. */
    assert_true(ann.snapshots > SECONDS(2) && match_counters(rig->match).full_snapshots < 5);
    transport_destroy(ann.transport);
    rig_destroy(rig);
}

static void note_view(Guest *guest, const View *view)
{
    ((Witness *)guest->context)->dummy_hits += count_dummy_hits(view->events, view->event_count);
}

static const EntityView *first_of_kind(const View *view, EntityKind kind)
{
    int i = 0;
    for (; view->entities[i].kind != kind; i++) {
        assert_true(i + 1 < view->entity_count);
    }
    return &view->entities[i];
}

TEST(this_client_plays_on_the_released_server)
{
    Witness witness = {0};
    Rig *rig = rig_create(NULL);
    Guest *ann = rig_add_guest(rig, (SessionOptions){.name = "Ann"}, PERFECT_LINK);
    ann->context = &witness;
    ann->on_view = note_view;
    Puppet server = {.transport = rig->transport, .manners = PUPPET_STAYS_MUTE};
    int snapshots = play_back(rig, &server, false);

    assert_int_equal(session_stats(ann->session).snapshots_received, snapshots);
    const View *view = ann->view;
    assert_true(view->map->tiles.width == 32 && view->map->tiles.height == 16);
    assert_int_equal(tile_grid_at(&view->map->tiles, 18, 10), TILE_WALL);
    assert_int_equal(tile_grid_at(&view->map->tiles, 8, 12), TILE_LOW_WALL);
    assert_int_equal(view->round.mode, MODE_DEATHMATCH);
    assert_near(view->tuning->player_run_speed, 4, 0);
    assert_string_equal(view_player_info(view, view->seat)->name, "Ann");
    assert_near(vec2_distance(view_find(view, view->own.body)->position, vec2(7.5F, 5.5F)), 0, 0.1);
    const EntityView *troll = first_of_kind(view, KIND_TROLL);
    assert_near(vec2_distance(troll->position, vec2(25.5F, 9.5F)), 0, 0.001);
    assert_true(troll->facing_deg == -90 && troll->fov_deg == 45 && troll->range_m == 6);
    ChatLine line = {0};
    while (session_take_chat(ann->session, &line)) {
        note_chat(&witness, &line);
    }
    assert_string_equal(witness.chat, "Grüß dich");
    assert_true(witness.dummy_hits > 0);
    rig_destroy(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_released_client_plays_on_this_server),
        cmocka_unit_test(this_client_plays_on_the_released_server),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
