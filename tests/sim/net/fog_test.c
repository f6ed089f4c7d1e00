/* Reads every snapshot of a match, and judges it by a slow reference that shares no code with the
 * fog: plain segments against every wall and crate. */
#include <stdlib.h>

#include "shared/base/memory.h"
#include "tests/sim/net/rig/rig.h"

enum {
    PLAYERS = 8,
    TICKS_KEPT = 64,
    MISSING_MAX_TICKS = 6,
};

/* A line that passes this near to an edge counts in the server's favour, either way. */
#define DOUBT_M 0.002

typedef struct {
    bool alive;
    Team team;
    Vec2 position;
    float margin_m;
} Body;

typedef struct {
    const Terrain *terrain;
    Tuning tuning;
    Body bodies[TICKS_KEPT][PLAYERS];
    int sent_by_margin;
    int withheld;
    int seen;
    int longest_missing_ticks;
} Judge;

typedef struct {
    Judge *judge;
    int seat;
    Tick missing_since[PLAYERS];
} Witness;

/* Clips the segment to each pair of sides of an upright box round the origin. */
static bool crosses_box(Vec2 from, Vec2 to, double half_width, double half_height)
{
    double starts[] = {from.x, from.y};
    double moves[] = {(double)to.x - from.x, (double)to.y - from.y};
    double halves[] = {half_width, half_height};
    double enter = 0;
    double leave = 1;
    for (int axis = 0; axis < 2; axis++) {
        double move = moves[axis] != 0 ? moves[axis] : 1e-30;
        double a = (-halves[axis] - starts[axis]) / move;
        double b = (halves[axis] - starts[axis]) / move;
        enter = fmax(enter, fmin(a, b));
        leave = fmin(leave, fmax(a, b));
    }
    return enter < leave;
}

static bool is_blocked(const Terrain *terrain, Vec2 from, Vec2 to, double grown_m)
{
    const TileGrid *tiles = terrain_tiles(terrain);
    for (int y = (int)fminf(from.y, to.y) - 1; y <= (int)fmaxf(from.y, to.y) + 1; y++) {
        for (int x = (int)fminf(from.x, to.x) - 1; x <= (int)fmaxf(from.x, to.x) + 1; x++) {
            Vec2 centre = tile_centre(x, y);
            if (tile_grid_at(tiles, x, y) == TILE_WALL &&
                crosses_box(vec2_sub(from, centre), vec2_sub(to, centre), 0.5 + grown_m,
                            0.5 + grown_m)) {
                return true;
            }
        }
    }
    for (int i = 0; i < terrain_obstacle_count(terrain); i++) {
        const Obstacle *obstacle = terrain_obstacle(terrain, i);
        TurnedBox box = obstacle->box;
        if (obstacle->kind == OBSTACLE_CRATE &&
            crosses_box(vec2_to_frame(vec2_sub(from, box.centre), box.axis),
                        vec2_to_frame(vec2_sub(to, box.centre), box.axis),
                        box.half_size.x + grown_m, box.half_size.y + grown_m)) {
            return true;
        }
    }
    return false;
}

static bool sees(const Judge *judge, Vec2 eye, Vec2 target, double doubt_m)
{
    double reach_m = terrain_point_in_bush(judge->terrain, target) ? judge->tuning.world_bush_reveal
                                                                   : judge->tuning.player_sight;
    return vec2_distance(eye, target) < reach_m - doubt_m &&
           !is_blocked(judge->terrain, eye, target, doubt_m);
}

static bool side_sees(const Judge *judge, const Body *bodies, int seat, Vec2 target, double doubt_m)
{
    for (int other = 0; other < PLAYERS; other++) {
        bool on_side = other == seat || team_is_shared(bodies[seat].team, bodies[other].team);
        if (on_side && bodies[other].alive &&
            sees(judge, bodies[other].position, target, doubt_m)) {
            return true;
        }
    }
    return false;
}

/* Tries rings of points round the body, from the outside in. */
static bool margin_sees(const Judge *judge, Body viewer, Vec2 target)
{
    float toward_deg = vec2_angle(vec2_sub(target, viewer.position));
    for (int ring = 100; ring > 0 && viewer.alive; ring--) {
        for (int spoke = 0; spoke < 24; spoke++) {
            Vec2 offset = vec2_from_angle(viewer.margin_m * (float)ring / 100,
                                          toward_deg + 15 * (float)spoke);
            if (sees(judge, vec2_add(viewer.position, offset), target, -5 * DOUBT_M)) {
                return true;
            }
        }
    }
    return false;
}

static void judge_rival(Witness *witness, Tick tick, int rival, bool sent)
{
    Judge *judge = witness->judge;
    const Body *bodies = judge->bodies[tick % TICKS_KEPT];
    Vec2 target = bodies[rival].position;
    if (sent && !side_sees(judge, bodies, witness->seat, target, -DOUBT_M)) {
        judge->sent_by_margin++;
        if (!margin_sees(judge, bodies[witness->seat], target)) {
            fail_msg("seat %d was sent hidden seat %d on tick %d", witness->seat, rival, (int)tick);
        }
    }
    judge->seen += sent;
    judge->withheld += !sent && bodies[rival].alive;
    Tick *since = &witness->missing_since[rival];
    if (sent || !bodies[rival].alive || !side_sees(judge, bodies, witness->seat, target, DOUBT_M)) {
        *since = tick;
    }
    judge->longest_missing_ticks = max_int(judge->longest_missing_ticks, (int)(tick - *since));
}

static void judge_snapshot(void *context, const Frame *frame, const OwnState *own)
{
    (void)own;
    Witness *witness = context;
    if (witness->judge == NULL) {
        return;
    }
    bool sent[PLAYERS] = {0};
    for (int i = 0; i < frame->count; i++) {
        EntityState entity = frame_state(frame, i);
        if (entity.kind == KIND_PLAYER) {
            sent[entity.owner - 1] = true;
        }
    }
    const Body *bodies = witness->judge->bodies[frame->tick % TICKS_KEPT];
    for (int rival = 0; rival < PLAYERS; rival++) {
        if (rival != witness->seat &&
            !team_is_shared(bodies[rival].team, bodies[witness->seat].team)) {
            judge_rival(witness, frame->tick, rival, sent[rival]);
        }
    }
}

static void run_and_record(Rig *rig, Judge *judge, int ticks)
{
    const World *world = match_world(rig->match);
    for (int tick = 0; tick < ticks; tick++) {
        rig_run(rig, 1);
        int count;
        const MatchPlayer *players = match_players(rig->match, &count);
        for (int seat = 0; seat < PLAYERS; seat++) {
            OwnState own = world_own_state(world, seat);
            assert_true(players[seat].fog_margin_m <= 1.5F);
            judge->bodies[world_tick(world) % TICKS_KEPT][seat] =
                (Body){own.body != ENTITY_NONE, players[seat].team, pawn_position(&own.pawn),
                       players[seat].fog_margin_m};
        }
    }
}

static void judge_match(const char *map, ModeId mode, int seconds)
{
    MatchOptions options = rig_options(map);
    options.rotation[0].mode = mode;
    options.tuning.teams_score_limit = 100000;
    Rig *rig = rig_create(&options);
    Witness witnesses[PLAYERS] = {0};
    for (int i = 0; i < PLAYERS; i++) {
        SessionOptions joining = {
            .hooks = {.context = &witnesses[i], .on_snapshot = judge_snapshot}};
        Guest *guest = rig_add_guest(rig, joining, LINK_OF_PING_MS(40 * i));
        guest->bot = bot_create(BRAIN_DEFAULT, SKILL_NORMAL, (uint64_t)i);
        rig_await(rig, guest, SESSION_PLAYING, SECONDS(3));
    }
    Judge *judge = NEW(Judge);
    judge->terrain = world_terrain(match_world(rig->match));
    judge->tuning = options.tuning;
    run_and_record(rig, judge, TICKS_KEPT);
    for (int i = 0; i < PLAYERS; i++) {
        witnesses[i] = (Witness){.judge = judge, .seat = guest_seat(&rig->guests[i])};
        for (int rival = 0; rival < PLAYERS; rival++) {
            witnesses[i].missing_since[rival] = world_tick(match_world(rig->match));
        }
    }
    run_and_record(rig, judge, SECONDS(seconds));
    print_message("%d sent, %d of them by the margin; %d withheld; longest missing %d ticks\n",
                  judge->seen, judge->sent_by_margin, judge->withheld,
                  judge->longest_missing_ticks);
    assert_true(judge->longest_missing_ticks <= MISSING_MAX_TICKS);
    assert_true(judge->seen > 1000 && judge->withheld > 1000 && judge->sent_by_margin > 100);
    free(judge);
    rig_destroy(rig);
}

TEST(no_hidden_rival_is_sent_and_no_visible_one_is_missing)
{
    judge_match("random:48", MODE_DEATHMATCH, 120);
}

TEST(nor_when_teammates_share_their_sight)
{
    judge_match("manor", MODE_TEAMS, 30);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_hidden_rival_is_sent_and_no_visible_one_is_missing),
        cmocka_unit_test(nor_when_teammates_share_their_sight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
