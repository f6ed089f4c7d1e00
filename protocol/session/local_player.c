#include "protocol/session/local_player.h"

#include <stdlib.h>
#include <string.h>

#include "protocol/session/prediction.h"
#include "protocol/session/throw_prediction.h"
#include "protocol/session/weapon_prediction.h"
#include "shared/base/memory.h"

enum {
    /* With no new input for longer than this, the cause is a stall and not the link's delay. */
    SLACK_OF_A_STALL = -4,
    /* Inputs this far ahead of a clock that has jumped back are made again, not waited out. */
    AHEAD_MAX_TICKS = 8,
};

/* Our own player in the newest snapshot. */
typedef struct {
    bool any; /* On this map. */
    bool fresh;
    Tick tick;
    OwnState own;
    EntityState body;
    PredictedColliders colliders;
    PredictedDoors doors;
    Tick acknowledged_input;
} Confirmed;

/* What the player has asked for since the last tick. */
typedef struct {
    Input latest;
    unsigned pressed;
    Input at_throw;
} PendingInput;

struct LocalPlayer {
    Replica *replica;
    const SessionStatus *status;
    uint64_t now_ns;
    Confirmed confirmed;
    Clocks clocks;
    PendingInput controls;
    Prediction prediction;
    WeaponPrediction weapons;
    ThrowPrediction throws;

    /* The lists of the last view. */
    EntityView *entities;
    int entity_capacity;
    Event *events;
    int event_capacity;
};

LocalPlayer *local_player_create(Replica *replica, const SessionStatus *status)
{
    LocalPlayer *player = NEW(LocalPlayer);
    player->replica = replica;
    player->status = status;
    return player;
}

void local_player_destroy(LocalPlayer *player)
{
    free(player->entities);
    free(player->events);
    free(player);
}

const Clocks *local_player_clocks(const LocalPlayer *player)
{
    return &player->clocks;
}

bool local_player_newest_snapshot(const LocalPlayer *player, Tick *tick)
{
    *tick = player->confirmed.tick;
    return player->confirmed.any;
}

static Ground ground_of(const LocalPlayer *player)
{
    return (Ground){replica_tuning(player->replica),

                    replica_terrain(player->replica)};
}

void local_player_reset(LocalPlayer *player)
{
    player->confirmed = (Confirmed){0};
    player->clocks = (Clocks){0};
    player->prediction = (Prediction){0};
    player->weapons = (WeaponPrediction){0};
    player->throws = (ThrowPrediction){0};
}

/* The report is judged by the lead that its input was sent with, not by the present one. So the
 * clock's own corrections, still on their way, never set it swinging. */
static void note_slack(LocalPlayer *player, Tick tick, int slack)
{
    Tick newest_input = tick + (Tick)(int64_t)slack;
    bool advanced = newest_input > player->confirmed.acknowledged_input;
    const PredictedTick *sent = prediction_at(&player->prediction, newest_input);
    if (slack == SNAPSHOT_SLACK_MIN || sent == NULL) {
        return;
    }
    player->confirmed.acknowledged_input = newest_input;
    /* A hidden page runs only when woken, so its inputs are late on any link. */
    if (!player->status->is_hidden && (advanced || slack > SLACK_OF_A_STALL)) {
        clocks_note_needed_lead(&player->clocks, sent->lead_ticks - (float)slack);
    }
}

static void confirm(LocalPlayer *player, const Snapshot *snapshot)
{
    const PredictedTick *sent = prediction_at(&player->prediction, snapshot->frame->tick);
    Vec2 gait = pawn_gait(&snapshot->own.pawn, sent != NULL ? sent->input : (Input){0},
                          replica_tuning(player->replica));
    Confirmed *confirmed = &player->confirmed;
    int body = frame_find(snapshot->frame, snapshot->own.body);
    confirmed->any = true;
    confirmed->fresh = true;
    confirmed->tick = snapshot->frame->tick;
    confirmed->own = snapshot->own;
    confirmed->colliders = predicted_colliders_of(snapshot->frame, snapshot->own.body, gait);
    confirmed->doors = predicted_doors_of(snapshot->frame, pawn_position(&snapshot->own.pawn));
    confirmed->body = body >= 0 ? frame_state(snapshot->frame, body) : (EntityState){0};
}

bool local_player_take_snapshot(LocalPlayer *player, const Snapshot *snapshot, float *error_m)
{
    note_slack(player, snapshot->frame->tick, snapshot->input_slack);
    const bool measured =
        prediction_measure(&player->prediction, snapshot->frame->tick, &snapshot->own, error_m);
    confirm(player, snapshot);
    return measured;
}

static void run_clocks(LocalPlayer *player, int round_trip_ms)
{
    Clocks *clocks = &player->clocks;
    const Confirmed *confirmed = &player->confirmed;
    if (player->status->paused) {
        *clocks = (Clocks){0};
    } else if (clocks->running) {
        clocks_advance(clocks, player->now_ns, confirmed->tick, player->status->is_hidden);
    } else if (confirmed->fresh) {
        clocks_start(clocks, player->now_ns, confirmed->tick, round_trip_ms);
    }
}

static bool is_too_far_ahead(const LocalPlayer *player)
{
    Tick newest = player->prediction.newest_tick;
    if (!player->clocks.running) {
        return newest > player->confirmed.tick;
    }
    return (double)newest > clocks_input_time(&player->clocks, player->now_ns) + AHEAD_MAX_TICKS;
}

static void reconcile(LocalPlayer *player)
{
    Confirmed *confirmed = &player->confirmed;

    bool too_far_ahead = is_too_far_ahead(player);
    if (too_far_ahead) {
        prediction_cut(&player->prediction, confirmed->tick);
    }
    if (confirmed->fresh || too_far_ahead) {
        prediction_confirm(&player->prediction, confirmed->tick, &confirmed->own,
                           &confirmed->colliders, &confirmed->doors, ground_of(player));
    }
}

static unsigned throw_buttons(void)
{
    unsigned buttons = 0;
    for (WeaponId weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        buttons |= weapon_is_thrown(weapon) ? BUTTON_WEAPON(weapon) : 0;
    }
    return buttons;
}

static void note_controls(PendingInput *controls, Input input)
{
    controls->latest = input;
    controls->pressed |= input.buttons & ~BUTTON_SNEAK;
    if ((input.buttons & throw_buttons()) != 0) {
        controls->at_throw = input;
    }
}

static Input take_controls(PendingInput *controls)
{
    Input input = controls->latest;
    input.buttons = (uint16_t)((input.buttons & ~throw_buttons()) | controls->pressed);
    if ((controls->pressed & throw_buttons()) != 0) {
        input.aim = controls->at_throw.aim;
        input.force = controls->at_throw.force;
        input.elevation = controls->at_throw.elevation;
    }
    controls->pressed = 0;
    return input;
}

static uint16_t rewind_of(const Clocks *clocks)
{
    return (uint16_t)clampf(clocks_rewind(clocks) * INPUT_REWIND_STEPS + 0.5F, 0, UINT16_MAX);
}

/* False if no tick has come due. */
static bool make_due_inputs(LocalPlayer *player)
{
    Prediction *prediction = &player->prediction;
    Tick due = moment_at(clocks_input_time(&player->clocks, player->now_ns)).tick;
    if (due <= prediction->newest_tick || due > prediction->confirmed_tick + INPUT_LEAD_MAX_TICKS) {
        return false;
    }
    /* After a stall, the inputs that one packet cannot hold would be too late anyway. */
    Tick count = due - prediction->newest_tick;
    count = count < INPUT_PACKET_INPUTS_MAX ? count : INPUT_PACKET_INPUTS_MAX;
    Ground ground = ground_of(player);
    float lead_ticks = clocks_lead(&player->clocks);
    for (Tick tick = due + 1 - count; tick <= due; tick++) {
        /* A press goes to the newest tick, which is the likeliest to be in time. */
        PendingInput held = {.latest = player->controls.latest};
        Input input = take_controls(tick == due ? &player->controls : &held);
        input.rewind = rewind_of(&player->clocks);
        unsigned used = prediction_step(prediction, tick, input, lead_ticks, ground);
        weapon_prediction_note(&player->weapons, prediction, player->status->seat, used, ground);
        throw_prediction_note(&player->throws, prediction, used, ground);
    }
    return true;
}

void local_player_gather_inputs(const LocalPlayer *player, InputPacket *packet)
{
    const Prediction *prediction = &player->prediction;
    Tick newest = prediction->newest_tick;
    Tick known = player->confirmed.acknowledged_input;
    known =
        known < newest && known > prediction->confirmed_tick ? known : prediction->confirmed_tick;
    packet->first_tick = newest + 1;
    while (packet->count < INPUT_PACKET_INPUTS_MAX && packet->first_tick - 1 > known &&
           prediction_at(prediction, packet->first_tick - 1) != NULL) {
        packet->first_tick--;
        packet->count++;
    }
    for (int i = 0; i < packet->count; i++) {
        packet->inputs[i] = prediction_at(prediction, packet->first_tick + (Tick)i)->input;
    }
}

bool local_player_update(LocalPlayer *player, uint64_t now_ns, Input input, int round_trip_ms)
{
    prediction_fade_smoothing(&player->prediction, (float)(now_ns - player->now_ns) / 1e9F);
    player->now_ns = now_ns;
    if (!player->confirmed.any) {
        return false;
    }
    run_clocks(player, round_trip_ms);
    reconcile(player);
    const bool had_snapshot = player->confirmed.fresh;
    player->confirmed.fresh = false;
    if (!player->clocks.running || player->status->seat == SEAT_NONE) {
        return had_snapshot;
    }
    note_controls(&player->controls, input);
    return make_due_inputs(player);
}

static bool is_running(const LocalPlayer *player)
{
    return player->clocks.running && !player->status->paused;
}

static Moment input_moment(const LocalPlayer *player, uint64_t now_ns)
{
    return is_running(player) ? moment_at(clocks_input_time(&player->clocks, now_ns))
                              : (Moment){player->prediction.newest_tick + 1, 0};
}

/* Health and the like are from the newest snapshot; place, aim and swing are our own. */
static EntityView own_entity(const LocalPlayer *player, const View *view, Moment input_time)
{
    const Prediction *prediction = &player->prediction;
    const Pawn *pawn = &prediction->own.pawn;
    EntityView own = entity_view_from_state(&player->confirmed.body, view->tick, 0, 0, vec2(0, 0));
    own.position = prediction_position(prediction, input_time);
    own.velocity = vec2_scale(vec2_sub(pawn_position(pawn), prediction->position_before), TICK_HZ);
    if (is_running(player) && (pawn->flags & PAWN_DOWNED) == 0 && !(own.flags & ENTITY_READY)) {
        Input input = player->controls.latest;
        own.facing_deg = input_aim_deg(input);
        own.flags &= ~(unsigned)ENTITY_SNEAKING;
        own.flags |= (input.buttons & BUTTON_SNEAK) != 0 ? ENTITY_SNEAKING : 0;
        own.action_ticks =
            weapon_prediction_swing_ticks_left(&player->weapons, input_time, view->tuning);
    }
    return own;
}

static bool is_drawn_by_us(const EntityView *entity, int seat, EntityId body)
{
    return weapon_prediction_replaces_entity(entity, seat) ||
           (entity->kind == KIND_PLAYER && entity->seat == seat) ||
           (body != ENTITY_NONE && entity_id_slot(entity->id) == entity_id_slot(body));
}

static void put_in_own_entities(LocalPlayer *player, View *view, Moment input_time, Moment drawn)
{
    EntityView throws[PREDICTED_THROWS_MAX];
    const int throw_count = throw_prediction_fly(&player->throws, view, input_time, drawn, throws);
    player->entities = memory_reserve(player->entities, &player->entity_capacity,
                                      view->entity_count + 1 + throw_count + PREDICTED_BOLTS_MAX,
                                      sizeof(EntityView));
    EntityId body = player->confirmed.body.id;
    int count = 0;
    int own_index = 0;
    for (int i = 0; i < view->entity_count; i++) {
        const EntityView *entity = &view->entities[i];
        if (!is_drawn_by_us(entity, view->seat, body) &&
            !(kind_flies(entity->kind) && throw_prediction_replaces(&player->throws, entity))) {
            own_index += entity_id_slot(entity->id) < entity_id_slot(body);
            player->entities[count] = *entity;
            predicted_doors_show(&player->prediction.doors, &player->entities[count++]);
        }
    }
    if (body != ENTITY_NONE) {
        EntityView *own = &player->entities[own_index];
        memmove(own + 1, own, (size_t)(count++ - own_index) * sizeof *own);
        *own = own_entity(player, view, input_time);
    }
    memcpy(&player->entities[count], throws, (size_t)throw_count * sizeof *throws);
    count += throw_count;
    view->entities = player->entities;
    view->entity_count = count;
    view->entity_count +=
        weapon_prediction_fly(&player->weapons, view, input_time, &player->entities[count]);
}

static void put_in_own_events(LocalPlayer *player, View *view)
{
    WeaponPrediction *weapons = &player->weapons;
    player->events = memory_reserve(player->events, &player->event_capacity,
                                    view->event_count + weapons->event_count, sizeof(Event));
    int count = 0;
    for (int i = 0; i < view->event_count; i++) {
        if (!weapon_prediction_replaces_event(&view->events[i], view->seat)) {
            player->events[count++] = view->events[i];
        }
    }
    memcpy(&player->events[count], weapons->events, (size_t)weapons->event_count * sizeof(Event));
    view->events = player->events;
    view->event_count = count + weapons->event_count;
    weapons->event_count = 0;
}

const View *local_player_view(LocalPlayer *player, uint64_t now_ns, SampleQuality *quality)
{
    Moment drawn = is_running(player) ? moment_at(clocks_drawn_time(&player->clocks, now_ns))
                                      : (Moment){player->confirmed.tick, 0};

    View *view = replica_view(player->replica, drawn, quality);
    if (view == NULL) {
        return NULL;
    }

    view->seat = player->status->seat;
    view->own = player->confirmed.own;
    if (view->seat != SEAT_NONE) {
        view->own.pawn = player->prediction.own.pawn;
        predicted_doors_apply(&player->prediction.doors, replica_terrain(player->replica));
        view->terrain = client_terrain_get(replica_terrain(player->replica));
        put_in_own_entities(player, view, input_moment(player, now_ns), drawn);
        put_in_own_events(player, view);
    }
    return view;
}
