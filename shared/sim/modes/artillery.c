/* Volleys: everyone moves a little and aims, and then all shells fly through one wind. */
#include "shared/game/cannon.h"
#include "shared/sim/core/map_spawner.h"
#include "shared/sim/core/player.h"
#include "shared/sim/core/projectile.h"
#include "shared/sim/core/round.h"
#include "shared/sim/weapons/shell.h"

enum {
    OUT_TICKS = 1 << 24,
    SETTLE_TICKS = TICK_HZ,
    SHELL_WAIT_TICKS = 5,
    USUAL_FORCE = 600,
    USUAL_ELEVATION = 45
};

#define COVER_M 2.5F
#define SHRINK_SHARE 0.15F /* Of the first radius, with each volley. */
#define OUTSIDE_DAMAGE 25

static Vec2 middle_of(const World *world)
{
    return vec2((float)world->map->tiles.width / 2, (float)world->map->tiles.height / 2);
}

/* A short wall toward the middle, on whatever tiles are free for it. */
static void dig_in(World *world, const Entity *body)
{
    const Vec2 ahead = vec2_sub(middle_of(world), body->position);
    const Vec2 axis = fabsf(ahead.x) > fabsf(ahead.y) ? vec2(ahead.x < 0 ? -1 : 1, 0)
                                                      : vec2(0, ahead.y < 0 ? -1 : 1);
    for (int side = -1; side <= 1; side++) {
        const Vec2 at = vec2_add(body->position, vec2_from_frame(vec2(COVER_M, (float)side), axis));
        const Spawn spawn = {.kind = KIND_RAMPART,
                             .position = tile_centre(floor_to_int(at.x), floor_to_int(at.y))};
        Entity *rampart = terrain_depth(world->terrain, (Circle){spawn.position, 0.45F}, 0) == 0
                              ? entity_spawn(world, &spawn)
                              : NULL;
        if (rampart != NULL && !entity_add_to_terrain(world, rampart)) {
            entity_remove(world, rampart);
        }
    }
    map_spawner_make_way(world);
}

/* A well pulls for the one volley that its variant names. */
static void arm_wells(World *world)
{
    FOR_EACH_WITH (TRAIT_ATTRACTS, well, world) {
        if (well->variant == world->round.stage) {
            well->marks |= MARK_PULLS_ALL;
            world->attractors_changed = true;
        } else if (well->variant != 0) {
            entity_remove(world, well);
        }
    }
}

static void open_volley(World *world)
{
    const Tuning *tuning = &world->tuning;
    Round *round = &world->round;
    round->stage++;
    round->stage_end_tick = world->tick + (Tick)ticks_from_seconds(tuning->artillery_aim_time);
    /* One draw a statement, since compilers order arguments differently. */
    const float gust_deg = rng_range(&world->rng, 0, 360);
    const Vec2 gust = vec2_from_angle(rng_range(&world->rng, 0, tuning->artillery_gust), gust_deg);
    projectiles_set_wind(world,
                         vec2_limit(vec2_add(round->wind, gust),
                                    maxf(tuning->artillery_wind_max, vec2_length(round->wind))));
    const float late = (float)round->stage - tuning->artillery_calm_volleys;
    round->field_m =
        late > 0 ? vec2_length(middle_of(world)) * maxf(1 - SHRINK_SHARE * late, 0.01F) : 0;
    arm_wells(world);
    for (int seat = 0; seat < world->seats_used; seat++) {
        world->players[seat].gunner.is_ready = false;
        pawn_ration(&world->players[seat].pawn, CANNON_WALK_M);
    }
}

static void begin(World *world)
{
    if (!world->map->settings.has_wind) {
        const float strength = rng_range(&world->rng, 0.5F, 1) * world->tuning.artillery_wind_max;
        projectiles_set_wind(world, vec2_from_angle(strength, rng_range(&world->rng, 0, 360)));
    }
    open_volley(world);
}

static Input intercept(World *world, Entity *body, Input input)
{
    Player *player = &world->players[body->maker.seat];
    Gunner *gunner = &player->gunner;
    const unsigned pressed = input.buttons & ~gunner->last_buttons;
    const bool holds_shell = (input.buttons & BUTTON_NEXT_SHELL) != 0;
    const bool changes_shell = holds_shell && gunner->shell_wait_ticks == 0;
    gunner->shell_wait_ticks =
        holds_shell ? SHELL_WAIT_TICKS : max_int(gunner->shell_wait_ticks - 1, 0);
    gunner->last_buttons = input.buttons;
    if (world->in_lobby) {
        return input;
    }
    player->unhurt_ticks = 0;
    if (world->round.phase != PHASE_PLAY) {
        pawn_ration(&player->pawn, 0);
    } else if (world->round.stage_end_tick != 0) {
        /* A client that has stalled sends no force, and keeps the aim that it had. */
        if (!gunner->is_ready && input.force != 0) {
            gunner->shell = (gunner->shell + changes_shell) % SHELL_COUNT;
            gunner->aim = input.aim;
            gunner->force = input.force;
            gunner->elevation = input.elevation;
        }
        gunner->is_ready ^= (pressed & BUTTON_FIRE) != 0;
    }
    body->variant = gunner->shell;
    body->flags = (body->flags & ~(unsigned)ENTITY_READY) | (gunner->is_ready ? ENTITY_READY : 0);
    input.aim = gunner->is_ready ? (uint16_t)gunner->aim : input.aim;
    input.buttons &= (uint16_t)(BUTTON_USE - 1);
    return input;
}

/* The fallen and the late wait for the next round. So does whoever is away while shells fly, but
 * one who is back before then is as they were. */
static void muster(World *world, int seat)
{
    Player *player = &world->players[seat];
    Gunner *gunner = &player->gunner;
    Entity *body = entity_find(world, player->body);
    const bool is_late = !gunner->enlisted && world->round.stage > 1 && world->round.goal > 1;
    const bool dodges = gunner->enlisted && body == NULL && world->round.stage_end_tick == 0;
    gunner->is_out |= dodges || world->player_infos[seat].deaths > 0;
    if (is_late || gunner->is_out) {
        player_withdraw(world, seat);
        player->respawn_ticks = OUT_TICKS;
        return;
    }
    if (body == NULL) {
        return;
    }
    if (!gunner->enlisted) {
        world->round.goal++; /* It counts everyone who has taken part. */
        *gunner = (Gunner){.enlisted = true,
                           .aim = aim_steps(body->facing_deg),
                           .force = USUAL_FORCE,
                           .elevation = USUAL_ELEVATION};
        pawn_ration(&player->pawn, CANNON_WALK_M);
        dig_in(world, body);
    } else if (body->id != gunner->body) {
        player_respawn_at(world, seat, gunner->position);
        body = entity_find(world, player->body);
        body->health = gunner->health;
        pawn_ration(&player->pawn, 0);
    }
    player->protection_ticks = 0;
    gunner->body = body->id;
    gunner->position = body->position;
    gunner->health = body->health;
}

static bool all_are_ready(const World *world)
{
    for (int seat = 0; seat < world->seats_used; seat++) {
        if (player_standing_body(world, seat) != NULL && !world->players[seat].gunner.is_ready) {
            return false;
        }
    }
    return true;
}

static void fire(World *world)
{
    for (int seat = 0; seat < world->seats_used; seat++) {
        const Entity *body = player_standing_body(world, seat);
        const Gunner *gunner = &world->players[seat].gunner;
        pawn_ration(&world->players[seat].pawn, 0);
        if (body != NULL) {
            const Input aim = {.aim = (uint16_t)gunner->aim,
                               .force = (uint16_t)gunner->force,
                               .elevation = (uint8_t)gunner->elevation};
            shell_fire(world, body, aim, (ShellType)gunner->shell);
        }
    }
    world->round.stage_end_tick = 0;
    world->mode_value = SETTLE_TICKS;
    Event event = event_nowhere(EVENT_VOLLEY);
    event.amount = (float)world->round.stage;
    world_emit(world, event);
}

static bool has_shell_in_flight(const World *world)
{
    FOR_EACH_WITH (TRAIT_FLIES, entity, world) {
        if (entity->kind == KIND_SHELL) {
            return true;
        }
    }
    return false;
}

static void hurt_those_outside(World *world)
{
    const DamageInfo blow = {PARTY_NOBODY, .weapon = WEAPON_NONE, .damage = OUTSIDE_DAMAGE};
    for (int seat = 0; seat < world->seats_used && world->round.field_m > 0; seat++) {
        Entity *body = player_standing_body(world, seat);
        if (body != NULL && !vec2_within(body->position, middle_of(world), world->round.field_m)) {
            combat_strike(world, &blow, body);
        }
    }
}

static void score_hits(World *world)
{
    for (int i = 0; i < world->events.count; i++) {
        const Event *hit = &world->events.items[i];
        if (hit->kind == EVENT_HIT && hit->subject.seat != SEAT_NONE &&
            hit->actor.seat != SEAT_NONE && hit->actor.seat != hit->subject.seat) {
            PlayerInfo *standing = &world->player_infos[hit->actor.seat];
            standing->score += (int)hit->amount;
            world->round.team_scores[standing->team] += standing->team ? (int)hit->amount : 0;
        }
    }
}

static void step(World *world)
{
    for (int seat = 0; seat < world->seats_used; seat++) {
        muster(world, seat);
    }
    if (world->round.stage_end_tick != 0) {
        if (world->tick >= world->round.stage_end_tick || all_are_ready(world)) {
            fire(world);
        }
    } else if (!has_shell_in_flight(world) && --world->mode_value <= 0) {
        hurt_those_outside(world);
        open_volley(world);
    }
    score_hits(world);
}

/* When the clock runs out, the side with the most health left wins. */
static void judge(World *world, bool time_up)
{
    const bool in_teams = world->mode->sides == SIDES_TWO_TEAMS;
    int team_health[TEAM_COUNT] = {0};
    int standing = 0;
    int best = 0;
    int leader = SEAT_NONE;
    for (int seat = 0; seat < world->seats_used; seat++) {
        const Gunner *gunner = &world->players[seat].gunner;
        const Team team = world->player_infos[seat].team;
        if (gunner->enlisted && !gunner->is_out && world->player_infos[seat].deaths == 0) {
            standing += !in_teams || team_health[team] == 0;
            team_health[team] += gunner->health;
            leader = gunner->health > best ? seat : gunner->health == best ? SEAT_NONE : leader;
            best = max_int(best, gunner->health);
        }
    }
    const bool is_decided = standing < min_int(world->round.goal, 2);
    if (!time_up && (!is_decided || has_shell_in_flight(world))) {
        return;
    }
    const int lead = team_health[TEAM_BLUE] - team_health[TEAM_ORANGE];
    const Team team = lead > 0 ? TEAM_BLUE : lead < 0 ? TEAM_ORANGE : TEAM_NONE;
    leader = in_teams ? SEAT_NONE : leader;
    round_finish(world, team != TEAM_NONE || leader != SEAT_NONE ? OUTCOME_WON : OUTCOME_DRAWN,
                 team, leader);
}

#define ARTILLERY_RULES                                                         \
    {                                                                           \
        .has_no_creatures = true, .begin = begin, .step = step, .judge = judge, \
        .intercept = intercept                                                  \
    }

const ModeRules mode_artillery = ARTILLERY_RULES;
const ModeRules mode_barrage = ARTILLERY_RULES;
