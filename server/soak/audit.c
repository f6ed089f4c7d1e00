#include "server/soak/audit.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "shared/base/memory.h"
#include "shared/game/client_terrain.h"
#include "shared/math/vec3.h"
#include "shared/sim/fog.h"
#include "shared/sim/inspect.h"
#include "shared/sim/world.h"
#include "shared/vision/sight.h"

typedef struct {
    EntityId id;
    Tick first_seen_tick;
} EntityAge;

/* As of the last tick. */
typedef struct {
    Round round;
    PlayerInfo players[SEATS_MAX];
} ScoreState;

enum {
    FRAMES_KEPT = 64,
    QUEUED_BYTES_MAX = 1 << 20,
    /* The search for a line of sight can miss one that is a sliver wide, but not for this long. */
    LEAK_SNAPSHOTS = 6,
};

struct Audit {
    const Transport *transport;
    ViolationLog *violations;
    const World *world;
    Tick map_tick; /* Frames up to this one were of another map. */
    Frame frames[FRAMES_KEPT];
    Vec3 forces[FRAMES_KEPT];              /* The wind and gravity of each. */
    uint8_t teams[FRAMES_KEPT][SEATS_MAX]; /* A frame has no side for a seat with no body. */
    int leaking_snapshots[SEATS_MAX];
    ScoreState scores;
    EntityAge *ages; /* By slot. Its pages are touched only as slots come into use. */
};

/* ---- Entity leaks: projectiles and signs must not stay for ever ---- */

#define FLIGHT_MAX_S 15.0F

/* A projectile that no player threw is the map's own, and stays. */
static bool is_transient(const int32_t *row)
{
    EntityKind kind = (EntityKind)row[FIELD_KIND];
    return kind_has(kind, TRAIT_BULLET | TRAIT_SIGN) ||
           (kind_has(kind, TRAIT_FLIES) && row[FIELD_OWNER] != 0);
}

/* Longer than any of them can last, however the game is tuned. */
static float longest_life_s(const Tuning *tuning)
{
    float life_s = FLIGHT_MAX_S + tuning->player_ping_time;
    for (WeaponId weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        const WeaponInfo *info = weapon_info(weapon);
        float speed = tunable_value(info->speed, tuning);
        life_s += tunable_value(info->life_s, tuning) +
                  (speed > 0 ? tunable_value(info->reach_m, tuning) / speed : 0);
    }
    return life_s;
}

static void check_entity_leaks(EntityAge *ages, const World *world, const Frame *frame,
                               ViolationLog *violations)
{
    float life_s = longest_life_s(world_tuning(world));
    for (int i = 0; i < frame->count; i++) {
        EntityId id = frame->entries[i].id;
        EntityKind kind = (EntityKind)frame_row(frame, i)[FIELD_KIND];
        EntityAge *entry = &ages[entity_id_slot(id)];
        bool is_old = frame->tick > entry->first_seen_tick + (Tick)ticks_from_seconds(life_s);
        if (entry->id == id && is_old && is_transient(frame_row(frame, i))) {
            violations_add(violations, "entity_leaked", frame->tick, "%s %u has lasted over %.0f s",
                           kind_name(kind), id, life_s);
        }
        if (entry->id != id || is_old) {
            *entry = (EntityAge){id, frame->tick};
        }
    }
    if (frame->count >= world_slot_capacity(world)) {
        violations_add(violations, "entity_leaked", frame->tick, "all %d slots are in use",
                       frame->count);
    }
}

/* ---- Scores: they move only as the events say ---- */

static void apply_event(ScoreState *expected, const Event *event)
{
    PlayerInfo nobody = {0};
    int actor_seat = event->actor.seat;
    int subject_seat = event->subject.seat;
    bool credited = actor_seat != SEAT_NONE && actor_seat != subject_seat;
    PlayerInfo *actor = credited ? &expected->players[actor_seat] : &nobody;
    PlayerInfo *subject = subject_seat != SEAT_NONE ? &expected->players[subject_seat] : &nobody;
    bool is_death = event->kind == EVENT_DEATH;
    actor->kills += is_death;
    actor->score += is_death && event->subject.kind == KIND_PLAYER;
    actor->deliveries += event->kind == EVENT_DELIVERY;
    actor->revives += event->kind == EVENT_REVIVE;
    subject->deaths += is_death;
    subject->spotted += event->kind == EVENT_SPOTTED;
}

/* The name of the first count that differs, or NULL. */
static const char *find_difference(const PlayerInfo *due, const PlayerInfo *held, ModeId mode)
{
    bool scores_kills = mode_info(mode)->scoring == SCORING_KILLS;
    return scores_kills && due->score != held->score ? "score"
           : due->kills != held->kills               ? "kills"
           : due->deaths != held->deaths             ? "deaths"
           : due->spotted != held->spotted           ? "detections"
           : due->deliveries != held->deliveries     ? "deliveries"
           : due->revives != held->revives           ? "revivals"
                                                     : NULL;
}

static void compare(const ScoreState *expected, const World *world, ViolationLog *violations)
{
    for (int seat = 0; seat < world_seat_count(world); seat++) {
        const PlayerInfo *due = &expected->players[seat];
        const PlayerInfo *held = &world_standings(world)[seat];
        bool same_player = due->taken && held->taken && strcmp(due->name, held->name) == 0;
        const char *count = same_player ? find_difference(due, held, expected->round.mode) : NULL;
        if (count) {
            violations_add(violations, "score_mismatch", world_tick(world),
                           "the events do not account for the %s of %s", count, held->name);
        }
    }
}

static void check_scores(ScoreState *expected, const World *world, ViolationLog *violations)
{
    if (expected->round.phase == PHASE_PLAY &&
        expected->round.number == world_round(world)->number) {
        int count;
        const Event *events = world_events(world, &count);
        for (int i = 0; i < count; i++) {
            apply_event(expected, &events[i]);
        }
        compare(expected, world, violations);
    }
    expected->round = *world_round(world);
    memcpy(expected->players, world_standings(world), world_seat_count(world) * sizeof(PlayerInfo));
}

/* ---- Vision: the batched result against range, angle, then a ray ---- */

/* The cone is read at wire precision, so a target this near to its edge may go either way. */
#define EDGE_M 0.02
#define EDGE_DEG 0.2

enum { SEEN_MAX = 256 };

typedef enum {
    UNSEEN,
    SEEN,
    ON_THE_EDGE,
} ExpectedSight;

static Vec2 ground_position(const EntityReport *report)
{
    return vec2((float)report->position.x, (float)report->position.y);
}

static ExpectedSight expected_in_cone(const World *world, const EntityReport *watcher,
                                      const EntityState *cone, Vec2 target)
{
    Vec2 eye = ground_position(watcher);
    double distance_m = vec2_distance(eye, target);
    double bearing_deg = atan2((double)target.y - eye.y, (double)target.x - eye.x) * 180 / M_PI;
    double off_deg = fabs(remainder(bearing_deg - watcher->facing_deg, 360));
    double spare_deg = cone->fov_decideg >= 3600 ? INFINITY : cone->fov_decideg / 20.0 - off_deg;
    double spare_m = cone->range_cm / 100.0 - distance_m;
    const Terrain *terrain = world_terrain(world);
    if (distance_m < EDGE_M || fabs(spare_m) < EDGE_M || fabs(spare_deg) < EDGE_DEG) {
        return ON_THE_EDGE;
    }
    return spare_m > 0 && spare_deg > 0 && sight_is_clear(terrain, eye, target) ? SEEN : UNSEEN;
}

static ExpectedSight expected_light(const World *world, const Frame *frame, Vec2 target)
{
    ExpectedSight best = UNSEEN;
    for (int i = 0; i < frame->count && best != SEEN; i++) {
        const EntityState light = frame_state(frame, i);
        const bool shines =
            light.kind == KIND_GUARD
                ? light.state == AWARENESS_CHASE
                : kind_has((EntityKind)light.kind, TRAIT_SHINES) && !(light.flags & ENTITY_OFF);
        const EntityReport source = {.position = {light.x_mm / 1000.0, light.y_mm / 1000.0, 0},
                                     .facing_deg = (float)light.facing_decideg / 10};
        EntityReport exact = source;
        if (shines) {
            world_report(world, entity_id_slot(light.id), &exact);
            const ExpectedSight lit = expected_in_cone(world, &exact, &light, target);
            best = lit != UNSEEN ? lit : best;
        }
    }
    return best;
}

static ExpectedSight expected_sight(const World *world, const Frame *frame,
                                    const EntityReport *watcher, const EntityState *cone,
                                    Vec2 target)
{
    const Tuning *tuning = world_tuning(world);
    const Vec2 eye = ground_position(watcher);
    const ExpectedSight inside = expected_in_cone(world, watcher, cone, target);
    if (inside != SEEN) {
        return inside;
    }
    if (sight_bush_hides(world_terrain(world), eye, target, tuning->world_bush_reveal)) {
        return UNSEEN;
    }
    const double spare_m =
        tuning->dark_sight * (cone->range_cm / 100.0) - vec2_distance(eye, target);
    if (!world_round(world)->is_dark || spare_m > EDGE_M) {
        return SEEN;
    }
    return spare_m > -EDGE_M ? ON_THE_EDGE : expected_light(world, frame, target);
}

static bool contains(const EntityId *ids, int count, EntityId id)
{
    for (int i = 0; i < count; i++) {
        if (ids[i] == id) {
            return true;
        }
    }
    return false;
}

static void check_watcher(const World *world, const Frame *frame, const EntityState *cone,
                          ViolationLog *violations)
{
    EntityReport watcher;
    EntityId seen[SEEN_MAX];
    int seen_count = world_sees(world, entity_id_slot(cone->id), seen, SEEN_MAX);
    if (seen_count == SEEN_MAX || !world_report(world, entity_id_slot(cone->id), &watcher)) {
        return;
    }
    for (int seat = 0; seat < world_seat_count(world); seat++) {
        EntityId body = world_own_state(world, seat).body;
        EntityReport target;
        if (body == ENTITY_NONE || !world_report(world, entity_id_slot(body), &target)) {
            continue;
        }
        bool is_seen = contains(seen, seen_count, body);
        if (expected_sight(world, frame, &watcher, cone, ground_position(&target)) ==
            (is_seen ? UNSEEN : SEEN)) {
            violations_add(violations, "vision_disagrees", world_tick(world),
                           "%s %u at %.3f, %.3f wrongly %s the player at %.3f, %.3f",
                           kind_name(watcher.kind), watcher.id, watcher.position.x,
                           watcher.position.y, is_seen ? "sees" : "misses", target.position.x,
                           target.position.y);
        }
    }
}

/* Each tick takes one creature, in turn. */
static void check_vision(const World *world, const Frame *frame, ViolationLog *violations)
{
    for (int i = 0; i < frame->count; i++) {
        int index = (int)((frame->tick + (Tick)i) % (Tick)frame->count);
        const int32_t *row = frame_row(frame, index);
        if (kind_is_creature((EntityKind)row[FIELD_KIND]) && row[FIELD_FOV] > 0) {
            EntityState cone = frame_state(frame, index);
            check_watcher(world, frame, &cone, violations);
            return;
        }
    }
}

/* ---- Fog of war: no snapshot places a hidden rival ---- */

/* Frames are rounded to the millimetre, and a line of sight may only just graze a corner. */
#define SLACK_M 0.05F
#define SLACK_DEG 0.5F

enum { MARGIN_STEPS = 75 };

typedef struct {
    const Terrain *terrain;
    const Tuning *tuning;
    const ModeInfo *mode;
} Setting;

static Vec2 position_of(const int32_t *row)
{
    return vec2((float)row[FIELD_X] / 1000, (float)row[FIELD_Y] / 1000);
}

static bool is_player(const int32_t *row)
{
    return row[FIELD_KIND] == KIND_PLAYER;
}

static bool is_on_side(const int32_t *row, int seat, Team team)
{
    return row[FIELD_OWNER] == seat + 1 || team_is_shared(team, (Team)row[FIELD_TEAM]);
}

static bool shows(Setting at, Vec2 eye, Vec2 target, float margin_m)
{
    const Terrain *terrain = at.terrain;
    const Tuning *tuning = at.tuning;
    return vec2_within(eye, target, tuning->player_sight + margin_m) &&
           !sight_bush_hides(terrain, eye, target, tuning->world_bush_reveal + margin_m) &&
           sight_is_clear(terrain, eye, target);
}

/* From anywhere within the margin to either side of the eye. */
static bool could_show(Setting at, Vec2 eye, Vec2 target, float margin_m)
{
    Vec2 aside = vec2_perp(vec2_direction(eye, target));
    int steps = margin_m > SLACK_M ? MARGIN_STEPS : 1;
    for (int step = -steps; step <= steps; step++) {
        Vec2 from = vec2_add_scaled(eye, aside, margin_m * (float)step / (float)steps);
        for (int nudge = -1; nudge <= 1; nudge++) {
            if (shows(at, from, vec2_add_scaled(target, aside, SLACK_M * (float)nudge), margin_m)) {
                return true;
            }
        }
    }
    return false;
}

/* By angles, where the rules use products. A warden has no margin. */
static bool cone_shows(Setting at, const int32_t *watcher, Vec2 target)
{
    const Vec2 offset = vec2_sub(target, position_of(watcher));
    const float distance_m = vec2_length(offset);
    const float off_deg =
        fabsf(angle_difference((float)watcher[FIELD_FACING] / 10, vec2_angle(offset)));
    const bool is_close = is_player(watcher) && distance_m <= at.tuning->warden_near + SLACK_M;
    const bool is_inside = distance_m <= (float)watcher[FIELD_RANGE] / 100 + SLACK_M &&
                           off_deg <= (float)watcher[FIELD_FOV] / 20 + SLACK_DEG;
    return (is_close || is_inside) && could_show(at, position_of(watcher), target, SLACK_M);
}

static bool warden_could_see(Setting at, const Frame *truth, Vec2 target, int seat)
{
    for (int i = 0; i < truth->count; i++) {
        const int32_t *row = frame_row(truth, i);
        const bool is_eye =
            is_player(row) ? row[FIELD_OWNER] == seat + 1 : row[FIELD_KIND] == KIND_CAMERA;
        if (is_eye && cone_shows(at, row, target)) {
            return true;
        }
    }
    return false;
}

static bool side_could_see(Setting at, const Frame *truth, Vec2 target, int seat, Team team,
                           bool with_margins)
{
    if (at.mode->sides == SIDES_THIEVES_AND_WARDENS && team == TEAM_ORANGE) {
        return warden_could_see(at, truth, target, seat);
    }
    for (int i = 0; i < truth->count; i++) {
        const int32_t *row = frame_row(truth, i);
        if (!is_player(row) || !is_on_side(row, seat, team)) {
            continue;
        }
        float margin_m = row[FIELD_OWNER] == seat + 1 ? FOG_MARGIN_MAX_M + SLACK_M : SLACK_M;
        if (with_margins ? could_show(at, position_of(row), target, margin_m)
                         : shows(at, position_of(row), target, 0)) {
            return true;
        }
    }
    return false;
}

static int find_leak(Setting at, const Frame *truth, const Frame *snapshot, int seat, Team team)
{
    for (int i = 0; i < snapshot->count; i++) {
        const int32_t *row = frame_row(snapshot, i);
        bool is_current = snapshot->entries[i].age == 0;
        /* The plain look settles nearly all, at a small part of the cost. */
        const bool is_public = (row[FIELD_FLAGS] & ENTITY_WARDEN) || at.mode->in_volleys;
        if (is_current && is_player(row) && !is_public && !is_on_side(row, seat, team) &&
            !side_could_see(at, truth, position_of(row), seat, team, false) &&
            !side_could_see(at, truth, position_of(row), seat, team, true)) {
            return row[FIELD_OWNER] - 1;
        }
    }
    return SEAT_NONE;
}

/* Doors may have changed while the snapshot was on its way, so what looks like a leak is
 * judged again by the ground of its own tick. */
int audit_find_fog_leak(const World *world, const Frame *truth, const Frame *snapshot, int seat,
                        Team team)
{
    Setting at = {world_terrain(world), world_tuning(world), mode_info(world_round(world)->mode)};
    if (find_leak(at, truth, snapshot, seat, team) == SEAT_NONE) {
        return SEAT_NONE;
    }
    ClientTerrain *ground = client_terrain_create(world_map(world));
    EntityView *things = NEW_ARRAY(EntityView, truth->count + 1);
    for (int i = 0; i < truth->count; i++) {
        entity_view_read(&things[i], truth->entries[i].id, frame_row(truth, i), truth->tick, 0, 0,
                         vec2(0, 0));
    }
    client_terrain_update(ground, things, truth->count);
    at.terrain = client_terrain_get(ground);
    const int rival = find_leak(at, truth, snapshot, seat, team);
    free(things);
    client_terrain_destroy(ground);
    return rival;
}

/* ---- Snapshots and queues ---- */

static const Frame *frame_at(const Audit *audit, Tick tick)
{
    const Frame *frame = &audit->frames[tick % FRAMES_KEPT];
    return frame->tick == tick && tick > audit->map_tick ? frame : NULL;
}

static void check_queues(const Audit *audit, Tick tick)
{
    for (PeerId peer = 0; peer < transport_peer_limit(audit->transport); peer++) {
        PeerInfo info = transport_peer(audit->transport, peer);
        if (info.queued_reliable_bytes > QUEUED_BYTES_MAX) {
            violations_add(audit->violations, "queue_unbounded", tick, "%zu bytes wait for %s",
                           info.queued_reliable_bytes, address_text(info.address).text);
        }
    }
}

static bool is_same_flight(const EntityState *a, const EntityState *b, Tick tick, Vec3 forces)
{
    /* A velocity that is rounded to the mm/s strays 7 mm in the 10 s that a launch may last. */
    const float slack = 0.01F;
    const EntityView one = entity_view_from_state(a, tick, 0, (float)forces.z, vec3_flat(forces));
    const EntityView other = entity_view_from_state(b, tick, 0, (float)forces.z, vec3_flat(forces));
    return vec2_within(one.position, other.position, slack) && fabsf(one.z - other.z) <= slack &&
           vec2_within(one.velocity, other.velocity, slack) && fabsf(one.vz - other.vz) <= slack;
}

/* Equal, but that a name may be blank, and the same flight may be given from a later tick. */
static bool matches_truth(const Audit *audit, EntityState held, EntityState truth, Tick tick)
{
    const EntityField naming = fog_naming_field((EntityKind)truth.kind);
    if (naming != FIELD_COUNT && held.fields[naming] == 0) {
        truth.fields[naming] = 0;
    }
    const bool is_relaunched =
        kind_flies((EntityKind)truth.kind) &&
        (uint16_t)(tick - (Tick)held.launch_tick) < (uint16_t)(tick - (Tick)truth.launch_tick);
    if (is_relaunched && is_same_flight(&held, &truth, tick, audit->forces[tick % FRAMES_KEPT])) {
        static const EntityField LAUNCH[] = {FIELD_X,          FIELD_Y,         FIELD_Z,
                                             FIELD_LAUNCH_VX,  FIELD_LAUNCH_VY, FIELD_LAUNCH_VZ,
                                             FIELD_LAUNCH_TICK};
        for (int i = 0; i < COUNT_OF(LAUNCH); i++) {
            truth.fields[LAUNCH[i]] = held.fields[LAUNCH[i]];
        }
    }
    return memcmp(held.fields, truth.fields, sizeof held.fields) == 0;
}

/* Field by field, so that this holds even if the snapshot's checksum is at fault too. */
static void check_fields(const Audit *audit, int seat, const Frame *snapshot)
{
    for (int i = 0, cursor = 0; i < snapshot->count; i++) {
        const FrameEntry *entry = &snapshot->entries[i];
        const Frame *truth = frame_at(audit, snapshot->tick - entry->age);
        if (!truth) {
            continue;
        }
        int index = entry->age == 0 ? frame_find_from(truth, &cursor, entry->id)
                                    : frame_find(truth, entry->id);
        /* The plain comparison settles nearly all, at a small part of the cost. */
        if (index >= 0 && memcmp(frame_row(truth, index), frame_row(snapshot, i),
                                 FIELD_COUNT * sizeof(int32_t)) == 0) {
            continue;
        }
        if (index < 0 || !matches_truth(audit, frame_state(snapshot, i), frame_state(truth, index),
                                        truth->tick)) {
            violations_add(audit->violations, "snapshot_mismatch", snapshot->tick,
                           "seat %d holds entity %u as the server never had it", seat, entry->id);
            return;
        }
    }
}

static void check_fog(Audit *audit, int seat, const Frame *snapshot)
{
    const Frame *truth = frame_at(audit, snapshot->tick);
    if (!truth) {
        return;
    }
    Team team = (Team)audit->teams[truth->tick % FRAMES_KEPT][seat];
    int rival = audit_find_fog_leak(audit->world, truth, snapshot, seat, team);
    int *leaking = &audit->leaking_snapshots[seat];
    *leaking = rival != SEAT_NONE ? *leaking + 1 : 0;
    if (*leaking == LEAK_SNAPSHOTS) {
        violations_add(audit->violations, "hidden_rival_sent", snapshot->tick,
                       "seat %d is told where seat %d is, and cannot see them", seat, rival);
    }
}

Audit *audit_create(const Transport *transport, ViolationLog *violations)
{
    Audit *audit = NEW(Audit);
    audit->transport = transport;
    audit->violations = violations;
    return audit;
}

void audit_destroy(Audit *audit)
{
    for (int i = 0; i < FRAMES_KEPT; i++) {
        frame_release(&audit->frames[i]);
    }
    free(audit->ages);
    free(audit);
}

void audit_on_map(Audit *audit, const World *world)
{
    audit->world = world;
    audit->map_tick = world_tick(world);
    free(audit->ages);
    audit->ages = NEW_ARRAY(EntityAge, ENTITY_SLOTS_MAX + 1);
}

void audit_on_tick(Audit *audit, const World *world, const Frame *frame)
{
    frame_copy(&audit->frames[frame->tick % FRAMES_KEPT], frame);
    audit->forces[frame->tick % FRAMES_KEPT] =
        vec3_lift(world_round(world)->wind, world_tuning(world)->world_gravity);
    for (int seat = 0; seat < world_seat_count(world); seat++) {
        audit->teams[frame->tick % FRAMES_KEPT][seat] = (uint8_t)world_standings(world)[seat].team;
    }
    check_scores(&audit->scores, world, audit->violations);
    check_vision(world, frame, audit->violations);
    if (frame->tick % TICK_HZ == 0) {
        check_entity_leaks(audit->ages, world, frame, audit->violations);
        check_queues(audit, frame->tick);
    }
}

void audit_on_snapshot(Audit *audit, int seat, const Frame *snapshot)
{
    check_fields(audit, seat, snapshot);
    /* Its last snapshots may arrive after it has given up the seat. */
    if (seat >= 0 && seat < world_seat_count(audit->world) &&
        world_standings(audit->world)[seat].taken) {
        check_fog(audit, seat, snapshot);
    }
}
