#include "shared/sim/core/round.h"

#include <string.h>

#include "shared/sim/core/map_spawner.h"
#include "shared/sim/core/player.h"
#include "shared/sim/core/projectile.h"

int team_size(const World *world, Team team)
{
    int size = 0;
    for (int seat = 0; seat < world->seats_used; seat++) {
        size += world->player_infos[seat].taken && world->player_infos[seat].team == team;
    }
    return size;
}

Team team_for_newcomer(const World *world)
{
    if (world->mode->sides != SIDES_TWO_TEAMS) {
        return world->mode->sides == SIDES_EACH_ALONE ? TEAM_NONE : TEAM_BLUE;
    }
    return team_size(world, TEAM_ORANGE) < team_size(world, TEAM_BLUE) ? TEAM_ORANGE : TEAM_BLUE;
}

void seats_deal_teams(World *world)
{
    for (int seat = 0; seat < world->seats_used; seat++) {
        world->player_infos[seat].team = TEAM_NONE;
    }
    for (int seat = 0; seat < world->seats_used; seat++) {
        if (world->player_infos[seat].taken) {
            world->player_infos[seat].team = team_for_newcomer(world);
        }
    }
}

bool seat_is_playing(const World *world, int seat)
{
    return seat >= 0 && seat < world->seats_used && world->player_infos[seat].taken &&
           !world->player_infos[seat].away;
}

int seats_taken(const World *world)
{
    int count = 0;
    for (int seat = 0; seat < world->seats_used; seat++) {
        count += world->player_infos[seat].taken;
    }
    return count;
}

int seats_playing(const World *world)
{
    int count = 0;
    for (int seat = 0; seat < world->seats_used; seat++) {
        count += seat_is_playing(world, seat);
    }
    return count;
}

static void enter(World *world, Phase phase, float length_s)
{
    const bool timed = phase != PHASE_WAITING && !world->mode->endless;
    world->round.phase = phase;
    world->round.phase_end_tick =
        timed ? world->tick + (Tick)max_int(ticks_from_seconds(length_s), 1) : 0;
    players_follow_phase(world);
}

static bool phase_is_over(const World *world)
{
    return world->round.phase_end_tick != 0 && world->tick >= world->round.phase_end_tick;
}

float round_length_s(const World *world)
{
    const float own_s = tunable_value(world->mode->length_s, &world->tuning);
    const float host_s = world->tuning.round_length;
    const float map_s = world->map->settings.clock_s;
    const float length_s = map_s > 0 && host_s == tuning_defaults().round_length ? map_s : host_s;
    return own_s > 0 ? minf(own_s, length_s) : length_s;
}

static void begin_play(World *world)
{
    enter(world, PHASE_PLAY, round_length_s(world));
    map_spawner_scale_to(world, seats_taken(world));
    for (int seat = 0; seat < world->seats_used; seat++) {
        world->players[seat].protection_ticks = ticks_from_seconds(world->tuning.round_protection);
    }
    if (world->mode_rules->begin != NULL) {
        world->mode_rules->begin(world);
    }
    if (!world->mode->endless) {
        world_emit(world, event_nowhere(EVENT_ROUND_START));
    }
}

static void clear_round_figures(PlayerInfo *standing)
{
    PlayerInfo cleared = {.taken = standing->taken,
                          .away = standing->away,
                          .bot = standing->bot,
                          .team = standing->team,
                          .total_score = standing->total_score,
                          .wins = standing->wins,
                          .colour = standing->colour};
    memcpy(cleared.name, standing->name, NAME_BYTES);
    *standing = cleared;
}

void round_draw_wind(World *world)
{
    const float strength = rng_range(&world->rng, 0.25F, 1) * world->tuning.world_wind_max;
    const Vec2 drawn = vec2_from_angle(strength, rng_range(&world->rng, 0, 360));
    const MapSettings *settings = &world->map->settings;
    projectiles_set_wind(world, settings->has_wind ? settings->wind : drawn);
}

void round_prepare(World *world)
{
    const Round last = world->round;
    const bool last_was_played = !phase_precedes_play(last.phase);
    world->round = (Round){.mode = last.mode,
                           .number = max_int(last.number + last_was_played, 1),
                           .winning_seat = SEAT_NONE,
                           .is_dark = world->map->settings.is_dark};
    world->treasures_out = 0;
    world->mode_value = 0;
    map_spawner_start_round(world);
    FOR_EACH_WITH (TRAIT_SHINES, lamp, world) {
        world->round.is_dark = true;
    }
    if (world->mode_rules->prepare != NULL) {
        world->mode_rules->prepare(world, &last);
    }
    if (world->in_lobby) {
        world->round.phase = PHASE_LOBBY;
        round_draw_wind(world);
    } else if (world->mode->endless) {
        begin_play(world);
    } else {
        round_draw_wind(world);
    }
    for (int seat = 0; seat < world->seats_used; seat++) {
        clear_round_figures(&world->player_infos[seat]);
        world->players[seat] = (Player){0};
        if (seat_is_playing(world, seat)) {
            player_respawn(world, seat);
        }
    }
}

bool round_is_over(const World *world)
{
    return world->round.phase == PHASE_RESULTS && phase_is_over(world);
}

typedef struct {
    int seated;
    int present;
    int ready;
} People;

static People count_people(const World *world)
{
    People people = {0};
    for (int seat = 0; seat < world->seats_used; seat++) {
        const PlayerInfo *player = &world->player_infos[seat];
        const bool is_person = player->taken && !player->bot;
        people.seated += is_person;
        people.present += is_person && !player->away;
        people.ready += is_person && !player->away && player->ready;
    }
    return people;
}

int people_seated(const World *world)
{
    return count_people(world).seated;
}

/* The lobby and the results end once everyone is ready, and no idler holds up a lobby for long. */
static void follow_readiness(World *world)
{
    const People people = count_people(world);
    Tick *end = &world->round.phase_end_tick;
    if (people.ready > 0 && people.ready == people.present) {
        *end = world->tick;
    } else if (world->in_lobby && 2 * people.ready <= people.present) {
        *end = 0;
    } else if (world->in_lobby && *end == 0) {
        *end = world->tick + (Tick)ticks_from_seconds(world->tuning.round_stragglers);
    }
}

void round_open_tick(World *world)
{
    const bool deserted = world->seats_used == 0 && world->round.phase != PHASE_WAITING &&
                          !world->in_lobby && !world->mode->endless;
    if (deserted || round_is_over(world) || (world->in_lobby && phase_is_over(world))) {
        world->in_lobby = !world->in_lobby && world->has_lobby && count_people(world).seated == 0;
        round_prepare(world);
    }
    if (world->round.phase == PHASE_WAITING && seats_playing(world) > 0) {
        enter(world, PHASE_WARMUP, world->tuning.round_warmup);
    }
}

static void tally(World *world, const Event *event)
{
    PlayerInfo *actor =
        event->actor.seat != SEAT_NONE ? &world->player_infos[event->actor.seat] : NULL;
    PlayerInfo *subject =
        event->subject.seat != SEAT_NONE ? &world->player_infos[event->subject.seat] : NULL;
    if (subject != NULL && subject->taken) {
        subject->deaths += event->kind == EVENT_DEATH;
        subject->spotted += event->kind == EVENT_SPOTTED;
    }
    if (actor != NULL && actor->taken && actor != subject) {
        actor->kills += event->kind == EVENT_DEATH;
        actor->backstabs += event_is_backstab(event);
        actor->deliveries += event->kind == EVENT_DELIVERY;
        actor->revives += event->kind == EVENT_REVIVE;
    }
}

static void play(World *world)
{
    if (world->mode_rules->step != NULL) {
        world->mode_rules->step(world);
    }
    for (int i = 0; i < world->events.count; i++) {
        tally(world, &world->events.items[i]);
    }
    if (world->mode_rules->judge != NULL) {
        world->mode_rules->judge(world, phase_is_over(world));
    }
}

void round_close_tick(World *world)
{
    if (world->round.phase == PHASE_PLAY) {
        play(world);
    } else if (world->round.phase == PHASE_WARMUP && phase_is_over(world)) {
        begin_play(world);
    } else if (world->in_lobby || world->round.phase == PHASE_RESULTS) {
        follow_readiness(world);
    }
}

void round_finish(World *world, Outcome outcome, Team team, int seat)
{
    world->round.outcome = outcome;
    world->round.winning_team = team;
    world->round.winning_seat = seat;
    for (int each = 0; each < world->seats_used; each++) {
        PlayerInfo *standing = &world->player_infos[each];
        standing->total_score += standing->score;
        standing->wins += each == seat || team_is_shared(team, standing->team);
    }
    const float results_s = world->tuning.round_results;
    enter(world, PHASE_RESULTS, round_is_first_half(&world->round) ? results_s / 3 : results_s);

    Event event = event_nowhere(EVENT_ROUND_END);
    event.actor.seat = seat;
    event.amount = (float)outcome;
    world_emit(world, event);
}

void objective_pass(World *world, int seat, int step)
{
    Player *player = &world->players[seat];
    const Entity *body = entity_find(world, player->body);
    if (body != NULL && player->objective_step <= step) {
        player->objective_step = step + 1;
        world_emit_by(world, EVENT_OBJECTIVE, body, WEAPON_NONE, (float)player->objective_step);
    }
}

static bool fulfils(const Event *event, const Objective *objective)
{
    const unsigned button = event->weapon != WEAPON_NONE ? BUTTON_WEAPON(event->weapon) : 0;
    return event->kind == objective->event &&
           (objective->button == 0 || objective->button == button) &&
           (objective->least_amount == 0 || event->amount >= objective->least_amount);
}

void objectives_follow_events(World *world)
{
    for (int i = 0; i < world->events.count; i++) {
        const Event event = world->events.items[i];
        for (int step = 0; step < world->mode->objective_count; step++) {
            if (event.actor.seat != SEAT_NONE && fulfils(&event, &world->mode->objectives[step])) {
                objective_pass(world, event.actor.seat, step);
            }
        }
    }
}
