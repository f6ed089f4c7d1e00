#include "client/render/particles.h"

#include "client/canvas/label.h"
#include "client/render/ease.h"

#define DRAG_HALF_LIFE_S 0.11F
#define SPARK_TAIL_S 0.035F

enum {
    FAINT_ALPHA = 40,
    FAINT_RINGS_MAX = 12 /* In a crowded fight, more would be only a haze. */
};

static bool is_faint_ring(const Particle *particle)
{
    return particle->kind == PARTICLE_RING && particle->color.a <= FAINT_ALPHA;
}

void particles_add(Particles *particles, Particle particle)
{
    if (is_faint_ring(&particle) && particles->faint_rings++ >= FAINT_RINGS_MAX) {
        return;
    }
    particles->items[particles->next] = particle;
    particles->next = (particles->next + 1) % PARTICLES_MAX;
}

static bool is_alive(const Particle *particle)
{
    return particle->age_s < particle->life_s;
}

void particles_advance(Particles *particles, float elapsed_s)
{
    float kept = 1 - ease_share(elapsed_s, DRAG_HALF_LIFE_S);
    particles->faint_rings = 0;
    for (int i = 0; i < PARTICLES_MAX; i++) {
        Particle *particle = &particles->items[i];
        if (is_alive(particle)) {
            particles->faint_rings += is_faint_ring(particle);
            particle->age_s += elapsed_s;
            particle->position = vec2_add_scaled(particle->position, particle->velocity, elapsed_s);
            particle->velocity = vec2_scale(particle->velocity, kept);
        }
    }
}

static void draw_spark(const RenderContext *scene, const Particle *spark, float spent)
{
    Vec2 tail = vec2_add_scaled(vec2_scale(vec2_normalize(spark->velocity), spark->size_m * 2),
                                spark->velocity, SPARK_TAIL_S);
    paint_streak(scene->canvas, vec2_sub(spark->position, tail), spark->position, spark->size_m,
                 color_fade(spark->color, 2 * (1 - spent)));
}

static void draw_ring(const RenderContext *scene, const Particle *ring, float spent)
{
    float radius_m = ring->size_m * ease_out(spent * 1.7F);
    Color color = color_fade(ring->color, 1.6F * (1 - spent));
    if (scene->rich && !is_faint_ring(ring)) {
        paint_halo(scene->canvas, ring->position, radius_m - minf(radius_m * 0.3F, 0.7F), radius_m,
                   color_fade(color, 0), color_fade(color, 0.22F));
    }
    paint_ring(scene->canvas, ring->position, radius_m, 0.05F, color);
}

static void draw_particle(const RenderContext *scene, const Particle *particle)
{
    float spent = particle->age_s / particle->life_s;
    Color color = color_fade(particle->color, 1 - spent);
    switch (particle->kind) {
    case PARTICLE_SPARK:
        draw_spark(scene, particle, spent);
        break;
    case PARTICLE_FLASH:
        paint_glow(scene->canvas, particle->position, particle->size_m,
                   color_fade(color, scene->still ? 0.15F : 1));
        break;
    case PARTICLE_SMOKE:
        paint_disc(scene->canvas, particle->position,
                   particle->size_m * (0.4F + 0.6F * ease_out(spent)), color);
        break;
    case PARTICLE_RING:
        draw_ring(scene, particle, spent);
        break;
    case PARTICLE_NUMBER:
        label_print(scene->canvas, particle->position,
                    (LabelStyle){15 * scene->unit_m, color_fade(particle->color, 3 * (1 - spent)),
                                 ALIGN_CENTRE, .bold = true, .shadow = true},
                    "%.0f", (double)particle->size_m);
        break;
    case PARTICLE_STAIN:
        break;
    }
}

void particles_draw(const Particles *particles, const RenderContext *scene)
{
    for (int i = 0; i < PARTICLES_MAX; i++) {
        const Particle *particle = &particles->items[(particles->next + i) % PARTICLES_MAX];
        if (is_alive(particle) && scene_shows(scene, particle->position, particle->size_m + 1)) {
            draw_particle(scene, particle);
        }
    }
}

void particles_draw_stains(const Particles *particles, const RenderContext *scene)
{
    for (int i = 0; i < PARTICLES_MAX; i++) {
        const Particle *stain = &particles->items[i];
        if (stain->kind == PARTICLE_STAIN && is_alive(stain) &&
            scene_shows(scene, stain->position, stain->size_m)) {
            scene_glow(scene, stain->position, stain->size_m,
                       color_fade(stain->color, 3 * (1 - stain->age_s / stain->life_s)));
        }
    }
}
