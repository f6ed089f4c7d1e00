/* An obstacle that explodes when it is hit. */
#include "shared/sim/core/entity.h"
#include "shared/sim/core/map_spawner.h"
#include "shared/sim/objects/blast.h"

/* It blows up on its own next step, so a row of barrels goes off in a chain, not a recursion. */
static void ignite(World *world, Entity *barrel, const DamageInfo *blow)
{
    (void)world;
    barrel->maker = blow->attacker;
    barrel->team = blow->team;
    barrel->weapon = blow->weapon;
    barrel->timer_ticks = 1;
}

static void step(World *world, Entity *barrel)
{
    if (entity_timer_expires(barrel)) {
        const Tuning *tuning = &world->tuning;
        const Blast blast = {.radius_m = tuning->barrel_radius,
                             .centre_damage = tuning->barrel_damage,
                             .edge_damage = tuning->barrel_edge_damage};
        blast_explode(world, barrel, blast);
        map_spawner_retire(world, barrel);
    }
}

const KindRules kind_barrel = {
    .step = step,
    .die = ignite,
};
