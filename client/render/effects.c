#include "client/render/effects.h"

#include "client/render/viewer.h"
#include "shared/game/weapon_geometry.h"

#define RADIUS_MOST_M 100.0F

typedef struct {
    Particles *particles;
    Rng *rng;
    const View *view;
    const Event *event;
    Vec2 at;
} Effect;

/* Particles thrown out within `spread_deg` of a heading. */
typedef struct {
    ParticleKind kind;
    int count;
    float heading_deg, spread_deg;
    float speed, size_m, life_s;
} Spray;

static void add(Effect effect, ParticleKind kind, float size_m, Color color, float life_s)
{
    particles_add(effect.particles,
                  (Particle){kind, effect.at, .size_m = clampf(size_m, 0, RADIUS_MOST_M),
                             .color = color, .life_s = life_s});
}

static void spray(Effect effect, Spray shape, Color color)
{
    for (int i = 0; i < shape.count; i++) {
        float heading_deg = shape.heading_deg + shape.spread_deg * rng_range(effect.rng, -1, 1);
        Particle particle = {shape.kind, effect.at, .color = color};
        particle.velocity =
            vec2_from_angle(shape.speed * rng_range(effect.rng, 0.3F, 1), heading_deg);
        particle.size_m = shape.size_m * rng_range(effect.rng, 0.6F, 1);
        particle.life_s = shape.life_s * rng_range(effect.rng, 0.6F, 1);
        particles_add(effect.particles, particle);
    }
}

static void sparks(Effect effect, int count, float speed, Color color)
{
    spray(effect, (Spray){PARTICLE_SPARK, count, 0, 180, speed, 0.1F, 0.55F}, color);
}

static Color party_color(const View *view, Party party)
{
    return party.kind == KIND_PLAYER ? palette_seat(view, party.seat) : PALETTE_DANGER;
}

static void start_shot(Effect effect)
{
    const Event *event = effect.event;
    Color color = color_mix(party_color(effect.view, event->actor), PALETTE_WHITE, 0.45F);
    const EntityView *shooter = view_find(effect.view, event->actor.id);
    effect.at = vec2_add(shooter != NULL ? shooter->position : effect.at,
                         vec2_from_angle(0.8F, event->amount));
    add(effect, PARTICLE_FLASH, 2.2F, color_fade(color, 0.3F), 0.12F);
    add(effect, PARTICLE_FLASH, 0.6F, color, 0.08F);
    spray(effect, (Spray){PARTICLE_SPARK, 4, event->amount, 25, 14, 0.07F, 0.16F}, color);
}

/* The blade is drawn with its wielder. This is the glitter that its tip leaves behind. */
static void start_swing(Effect effect)
{
    const int glints = 9;
    const Tuning *tuning = effect.view->tuning;
    Vec2 wielder = effect.at;
    for (int i = 0; i < glints; i++) {
        float left = 1 - (float)i / (float)(glints - 1);
        float blade_deg =
            sword_blade_deg(effect.event->amount, left * tuning->sword_swing * TICK_HZ, tuning);
        effect.at = vec2_add(wielder, vec2_from_angle(tuning->sword_reach * 0.92F, blade_deg));
        spray(effect,
              (Spray){PARTICLE_SPARK, 1, blade_deg + 75, 10, 6, 0.09F, 0.42F - 0.25F * left},
              PALETTE_WHITE);
    }
}

static void start_puff(Effect effect)
{
    spray(effect, (Spray){PARTICLE_SMOKE, 5, 0, 180, 3, 0.22F, 0.4F},
          color_fade(PALETTE_TEXT_DIM, 0.4F));
}

static void start_impact(Effect effect)
{
    add(effect, PARTICLE_FLASH, 0.8F, color_fade(PALETTE_GOLD, 0.7F), 0.12F);
    spray(effect, (Spray){PARTICLE_SPARK, 5, effect.event->amount, 65, 9, 0.06F, 0.3F},
          PALETTE_GOLD);
}

static void start_hit(Effect effect)
{
    const Event *event = effect.event;
    add(effect, PARTICLE_FLASH, 1.1F, color_fade(PALETTE_WHITE, 0.6F), 0.12F);
    sparks(effect, 7, 9, party_color(effect.view, event->subject));
    if (viewer_is(effect.view, event->actor) && !viewer_is(effect.view, event->subject)) {
        Vec2 drift = vec2_from_angle(8, rng_range(effect.rng, -140, -40));
        particles_add(effect.particles,
                      (Particle){PARTICLE_NUMBER, scene_lifted(effect.at, 1.8F), drift,
                                 event->amount, PALETTE_GOLD, .life_s = 0.7F});
    }
}

static void start_blast(Effect effect)
{
    float radius_m = clampf(effect.event->amount, 0, RADIUS_MOST_M);
    add(effect, PARTICLE_STAIN, radius_m * 0.9F, color_fade(PALETTE_BLACK, 0.7F), 14);
    spray(effect, (Spray){PARTICLE_SMOKE, 10, 0, 180, radius_m * 4.2F, radius_m * 0.36F, 1.2F},
          color_fade(COLOR_HEX(0x4A4460), 0.55F));
    add(effect, PARTICLE_FLASH, radius_m * 2.2F, color_fade(PALETTE_FIRE, 0.75F), 0.45F);
    spray(effect, (Spray){PARTICLE_SMOKE, 9, 0, 180, radius_m * 4.4F, radius_m * 0.34F, 0.5F},
          PALETTE_FIRE);
    spray(effect, (Spray){PARTICLE_SMOKE, 7, 0, 180, radius_m * 2.4F, radius_m * 0.3F, 0.38F},
          PALETTE_GOLD);
    add(effect, PARTICLE_FLASH, radius_m, PALETTE_WHITE, 0.22F);
    add(effect, PARTICLE_RING, radius_m, PALETTE_GOLD, 0.4F);
    sparks(effect, 26, radius_m * 10, PALETTE_GOLD);
}

static bool is_teammate(const View *view, Party party)
{
    const EntityView *body = view_find(view, party.id);
    return body != NULL && !viewer_is(view, party) && view_is_friendly(view, body);
}

/* Gunfire and teammates' steps are frequent and say little, so their rings are faint. */
static void start_noise(Effect effect)
{
    const Event *event = effect.event;
    bool decoy =
        event->actor.kind == KIND_BALL || weapon_info(event->weapon)->bot_use == BOT_USE_LURE;
    bool teammate = is_teammate(effect.view, event->actor);
    Color color = decoy ? color_fade(PALETTE_DECOY, 0.7F)
                        : color_fade(PALETTE_TEXT, event->amount > 10 || teammate ? 0.09F : 0.24F);
    add(effect, PARTICLE_RING, event->amount, color, decoy ? 0.9F : 0.6F);
}

static void start_call(Effect effect)
{
    add(effect, PARTICLE_RING, effect.event->amount, color_fade(PALETTE_FIRE, 0.5F), 0.9F);
}

static void start_suspected(Effect effect)
{
    add(effect, PARTICLE_RING, 1.3F, PALETTE_WARNING, 0.45F);
}

static void start_spotted(Effect effect)
{
    add(effect, PARTICLE_FLASH, 2.6F, color_fade(PALETTE_DANGER, 0.6F), 0.4F);
    add(effect, PARTICLE_RING, 2, PALETTE_DANGER, 0.5F);
}

static void start_death(Effect effect)
{
    Color color = party_color(effect.view, effect.event->subject);
    add(effect, PARTICLE_STAIN, 1.1F, color_fade(color, 0.35F), 10);
    add(effect, PARTICLE_FLASH, 2.4F, color_fade(color, 0.8F), 0.35F);
    add(effect, PARTICLE_RING, 1.6F, color, 0.5F);
    spray(effect, (Spray){PARTICLE_SMOKE, 9, 0, 180, 9, 0.2F, 0.8F}, color);
    sparks(effect, 16, 16, color_mix(color, PALETTE_WHITE, 0.4F));
}

static void celebrate(Effect effect, float radius_m, Color color)
{
    add(effect, PARTICLE_FLASH, radius_m * 1.4F, color_fade(color, 0.6F), 0.5F);
    add(effect, PARTICLE_RING, radius_m, color, 0.7F);
    sparks(effect, (int)(radius_m * 9), radius_m * 7, color);
}

static void start_spawn(Effect effect)
{
    celebrate(effect, 1.4F, party_color(effect.view, effect.event->subject));
}

static void start_revive(Effect effect)
{
    celebrate(effect, 1.8F, PALETTE_GOOD);
}

static void start_treasure(Effect effect)
{
    celebrate(effect, effect.event->kind == EVENT_DELIVERY ? 4 : 1.6F, PALETTE_GOLD);
}

static void start_objective(Effect effect)
{
    celebrate(effect, effect.event->kind == EVENT_FINISH ? 3 : 1.2F, PALETTE_GOOD);
}

static void start_break(Effect effect)
{
    start_puff(effect);
    sparks(effect, 12, 8, PALETTE_TEXT_DIM);
}

static void start_unlock(Effect effect)
{
    celebrate(effect, 2, palette_lock((unsigned)floor_to_int(effect.event->amount)));
}

static void start_use(Effect effect)
{
    add(effect, PARTICLE_RING, 0.9F, color_fade(PALETTE_TEXT, 0.5F), 0.3F);
}

void effects_start(Particles *particles, Rng *rng, const View *view, const Event *event)
{
    static void (*const starts[EVENT_KIND_COUNT])(Effect) = {
        [EVENT_SHOT] = start_shot,           [EVENT_SWING] = start_swing,
        [EVENT_THROW] = start_puff,          [EVENT_BOUNCE] = start_puff,
        [EVENT_IMPACT] = start_impact,       [EVENT_HIT] = start_hit,
        [EVENT_BLAST] = start_blast,         [EVENT_NOISE] = start_noise,
        [EVENT_CALL] = start_call,           [EVENT_SUSPECTED] = start_suspected,
        [EVENT_SPOTTED] = start_spotted,     [EVENT_DEATH] = start_death,
        [EVENT_SPAWN] = start_spawn,         [EVENT_REVIVE] = start_revive,
        [EVENT_PICKUP] = start_treasure,     [EVENT_DROP] = start_treasure,
        [EVENT_DELIVERY] = start_treasure,   [EVENT_USE] = start_use,
        [EVENT_BREAK] = start_break,         [EVENT_UNLOCK] = start_unlock,
        [EVENT_CHALLENGE] = start_objective, [EVENT_TARGET] = start_objective,
        [EVENT_FINISH] = start_objective,
    };
    if (event->placed && (unsigned)event->kind < EVENT_KIND_COUNT && starts[event->kind] != NULL) {
        starts[event->kind]((Effect){particles, rng, view, event, event->position});
    }
}
