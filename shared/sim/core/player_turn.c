#include "shared/sim/core/player_turn.h"

#include "shared/sim/core/player.h"
#include "shared/sim/core/senses.h"
#include "shared/sim/core/weapon_rules.h"

enum { FOOTSTEP_TICKS = 20, UNHURT_TICKS_MAX = 1 << 30 };

static void make_footsteps(World *world, Player *player, const Entity *body, Vec2 gait)
{
    const bool runs = vec2_length(gait) > world->tuning.player_sneak_speed * 1.01F;
    player->footstep_ticks -= player->footstep_ticks > 0;
    if (runs && player->footstep_ticks == 0) {
        player->footstep_ticks = FOOTSTEP_TICKS;
        senses_noise(world, body, world->tuning.player_step_noise, WEAPON_NONE);
    }
}

static void heal(const Tuning *tuning, Player *player, Entity *body)
{
    player->unhurt_ticks += player->unhurt_ticks < UNHURT_TICKS_MAX;
    const int healing_ticks = player->unhurt_ticks - ticks_from_seconds(tuning->player_heal_delay);
    if (healing_ticks > 0 && body->health > 0 && body->health < body->full_health) {
        const float per_tick = tuning->player_heal_rate * TICK_S;
        body->health += floor_to_int((float)healing_ticks * per_tick) >
                        floor_to_int((float)(healing_ticks - 1) * per_tick);
    }
}

static void act(World *world, Player *player, Entity *body, Input input)
{
    if (world->mode_rules->intercept != NULL) {
        input = world->mode_rules->intercept(world, body, input);
    }
    const unsigned used = pawn_step(&player->pawn, input, &world->tuning, world->terrain);
    body->position = pawn_position(&player->pawn);
    if (!(player->pawn.flags & PAWN_DOWNED)) {
        body->facing_deg = input_aim_deg(input);
    }
    player->protection_ticks = used != 0 ? 0 : max_int(player->protection_ticks - 1, 0);
    player->credit_ticks -= player->credit_ticks > 0;
    player_show_state(player, body, input.buttons & BUTTON_SNEAK);
    heal(&world->tuning, player, body);
    make_footsteps(world, player, body, pawn_gait(&player->pawn, input, &world->tuning));
    for (WeaponId weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        const WeaponRules *rules = weapon_table[weapon];
        if (used & BUTTON_WEAPON(weapon)) {
            rules->use(world, body, input);
        }
        if (rules->step != NULL) {
            rules->step(world, body);
        }
    }
}

void players_take_turns(World *world, const Input *inputs)
{
    /* The first to act changes every tick, so that no seat wins all the ties. */
    for (int turn = 0; turn < world->seats_used; turn++) {
        const int seat = (int)((world->tick + (Tick)turn) % (Tick)world->seats_used);
        Player *player = &world->players[seat];
        if (!world->standings[seat].taken || world->standings[seat].away) {
            player->respawn_ticks -= player->respawn_ticks > 0;
            continue;
        }
        if (player_standing_body(world, seat) == NULL && --player->respawn_ticks <= 0) {
            player_respawn(world, seat);
            continue;
        }
        Entity *body = entity_find(world, player->body);
        if (body != NULL) {
            act(world, player, body, inputs[seat]);
        }
    }
}
