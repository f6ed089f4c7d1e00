/* Which events each player is told, and how much of each. */
#include <string.h>

#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "shared/sim/fog.h"
#include "shared/sim/fog_state.h"

typedef enum {
    AUDIENCE_WITNESSES, /* Those who can know where it happened. */
    AUDIENCE_EARSHOT,   /* And those within `amount`, who learn the place and no more. */
    AUDIENCE_SIDE,      /* The side of the player whom it concerns. */
    AUDIENCE_ALL,       /* All, but only witnesses learn the place. */
} Audience;

static Audience audience_of(const Event *event)
{
    switch (event->kind) {
    case EVENT_NOISE:
    case EVENT_CALL:
    case EVENT_BLAST:
        return AUDIENCE_EARSHOT;
    case EVENT_SPOTTED:
    case EVENT_OBJECTIVE:
    case EVENT_SETBACK:
    case EVENT_CHALLENGE:
    case EVENT_TARGET:
    case EVENT_FINISH:
        return AUDIENCE_SIDE;
    case EVENT_DEATH:
        return event->subject.kind == KIND_PLAYER ? AUDIENCE_ALL : AUDIENCE_WITNESSES;
    default:
        return event_is_vital(event->kind) ? AUDIENCE_ALL : AUDIENCE_WITNESSES;
    }
}

static bool is_on_side(const World *world, int seat, Party party)
{
    return party.seat != SEAT_NONE &&
           (party.seat == seat ||
            team_is_shared(world->player_infos[seat].team, world->player_infos[party.seat].team));
}

/* Whose place the event gives away. A creature notices from where it stands. */
static Party host_of(const Event *event)
{
    const bool noticing = event->kind == EVENT_SPOTTED || event->kind == EVENT_SUSPECTED;
    return event->subject.kind != KIND_NONE && !noticing ? event->subject : event->actor;
}

static bool sees_place(const World *world, int seat, Vec2 place)
{
    Eye eye = eye_of(world, seat, 0);
    return can_see(world, seat) && eye_sees(&eye, place, true, NULL);
}

static bool sees_body(const Fog *fog, int seat, EntityId id)
{
    const World *world = fog->index->world;
    const Entity *body = entity_find(world, id);
    return body != NULL &&
           (slot_set_has(&fog->index->shared[world->player_infos[seat].team], entity_id_slot(id)) ||
            sees_place(world, seat, body->position));
}

/* To witness what happens to a thing is not to see the rival who is dealing with it. */
static Party unless_hidden_rival(const Fog *fog, int seat, Party party, const Event *event)
{
    const bool hidden = party.kind == KIND_PLAYER && party.id != host_of(event).id &&
                        audience_of(event) != AUDIENCE_ALL &&
                        !is_on_side(fog->index->world, seat, party) &&
                        !sees_body(fog, seat, party.id);
    return hidden ? PARTY_NOBODY : party;
}

static bool is_witness(const Fog *fog, int seat, const Event *event)
{
    const World *world = fog->index->world;
    const Party host = host_of(event);
    const Entity *entity = entity_find(world, host.id);
    if (is_on_side(world, seat, host) ||
        (entity != NULL && slot_set_has(&fog->index->shared[world->player_infos[seat].team],
                                        entity_id_slot(host.id)))) {
        return true;
    }
    const Player *viewer = &world->players[seat];
    const Vec2 eye = pawn_position(&viewer->pawn);
    if (!event->placed || !vec2_within(eye, event->position, world->tuning.player_sight)) {
        return false;
    }
    /* A blast is where its landing ring was. */
    if (kind_info(host.kind)->relevance == RELEVANT_NEARBY || event->kind == EVENT_BLAST) {
        return true;
    }
    return sees_place(world, seat, event->position);
}

static bool is_in_earshot(const World *world, int seat, const Event *event)
{
    return vec2_within(pawn_position(&world->players[seat].pawn), event->position, event->amount);
}

bool fog_tell(Fog *fog, Viewer viewer, const Event *event, Event *told)
{
    const World *world = fog->index->world;
    *told = *event;
    if (viewer.seat == SEAT_NONE) {
        return true;
    }
    const Audience audience = audience_of(event);
    if (audience == AUDIENCE_SIDE) {
        return is_on_side(world, viewer.seat, event->actor) ||
               is_on_side(world, viewer.seat, event->subject);
    }
    if (event->kind == EVENT_USE && event->actor.seat != viewer.seat &&
        eye_of(world, viewer.seat, 0).is_torch &&
        !sees_place(world, viewer.seat, event->position)) {
        return false;
    }
    if (is_witness(fog, viewer.seat, event)) {
        told->actor = unless_hidden_rival(fog, viewer.seat, event->actor, event);
        told->subject = unless_hidden_rival(fog, viewer.seat, event->subject, event);
        return true;
    }
    if (audience == AUDIENCE_EARSHOT) {
        told->actor = PARTY_NOBODY;
        return is_in_earshot(world, viewer.seat, event);
    }
    told->placed = false;
    told->position = vec2(0, 0);
    return audience == AUDIENCE_ALL;
}

static unsigned side_bit(const World *world, Party party)
{
    const Team team = party.seat != SEAT_NONE ? world->player_infos[party.seat].team : TEAM_NONE;
    return team != TEAM_NONE ? 1U << team : 0;
}

static void measure_range(const Fog *fog, const Event *event, EventRanges *ranges, int lane)
{
    const World *world = fog->index->world;
    const Audience audience = audience_of(event);
    unsigned teams = side_bit(world, event->actor) | side_bit(world, event->subject);
    const EntityId host = host_of(event).id;
    for (Team team = TEAM_NONE; team < TEAM_COUNT; team++) {
        if (audience == AUDIENCE_ALL ||
            (host != ENTITY_NONE &&
             slot_set_has(&fog->index->shared[team], entity_id_slot(host)))) {
            teams |= 1U << team;
        }
    }
    ranges->x[lane] = event->position.x;
    ranges->y[lane] = event->position.y;
    ranges->radius_m[lane] =
        maxf(world->tuning.player_sight, audience == AUDIENCE_EARSHOT ? fabsf(event->amount) : 0);
    ranges->teams[lane] = (int32_t)teams;
    ranges->actor_seat[lane] = event->actor.seat;
    ranges->subject_seat[lane] = event->subject.seat;
}

/* A bit for each lane. */
static unsigned in_range_of(const EventRanges *ranges, Vec2 eye, int side, int seat)
{
    const FloatLanes dx = ranges->x - eye.x;
    const FloatLanes dy = ranges->y - eye.y;
    return lanes_bits((dx * dx + dy * dy <= ranges->radius_m * ranges->radius_m) |
                      ((ranges->teams & side) != 0) | (ranges->actor_seat == seat) |
                      (ranges->subject_seat == seat));
}

void fog_measure_event_ranges(Fog *fog)
{
    int count = 0;
    const Event *events = world_events(fog->index->world, &count);
    fog->index->event_count = count;
    fog->index->ranges = memory_reserve(fog->index->ranges, &fog->index->range_capacity,
                                        count / LANES + 1, sizeof(EventRanges));
    for (int i = 0; i < count; i++) {
        measure_range(fog, &events[i], &fog->index->ranges[i / LANES], i % LANES);
    }
}

/* A crowded snapshot has room for only the first few. */
static void put_own_cosmetics_first(Event *events, int count, int seat)
{
    for (int i = 0, own = 0; i < count; i++) {
        const Event *event = &events[i];
        if ((event->actor.seat == seat || event->subject.seat == seat) &&
            !event_is_vital(event->kind)) {
            const Event moved = *event;
            memmove(&events[own + 1], &events[own], (size_t)(i - own) * sizeof *events);
            events[own++] = moved;
        }
    }
}

const Event *fog_events(Fog *fog, Viewer viewer, int *count)
{
    const World *world = fog->index->world;
    const Event *events = world_events(world, count);
    REQUIRE(*count == fog->index->event_count);
    if (viewer.seat == SEAT_NONE) {
        return events;
    }
    fog->events = memory_reserve(fog->events, &fog->event_capacity, *count, sizeof(Event));
    const Vec2 eye = pawn_position(&world->players[viewer.seat].pawn);
    const int side = 1 << world->player_infos[viewer.seat].team;
    int told = 0;
    for (int first = 0; first < *count; first += LANES) {
        unsigned near = in_range_of(&fog->index->ranges[first / LANES], eye, side, viewer.seat) &
                        lanes_first(*count - first);
        for (; near != 0; near &= near - 1) {
            told += fog_tell(fog, viewer, &events[first + __builtin_ctz(near)], &fog->events[told]);
        }
    }
    put_own_cosmetics_first(fog->events, told, viewer.seat);
    *count = told;
    return fog->events;
}
