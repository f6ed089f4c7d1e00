/* Short-lived sparks, flashes, rings and stains. When there are too many, the oldest go. */
#pragma once

#include "client/render/scene.h"

enum { PARTICLES_MAX = 512 };

typedef enum {
    PARTICLE_SPARK,
    PARTICLE_FLASH,
    PARTICLE_SMOKE,
    PARTICLE_RING,   /* Spreads to exactly its size, and fades there. */
    PARTICLE_STAIN,  /* Lies on the floor, under everything. */
    PARTICLE_NUMBER, /* Its size is the number. */
} ParticleKind;

typedef struct {
    ParticleKind kind;
    Vec2 position;
    Vec2 velocity;
    float size_m;
    Color color;
    float life_s;
    float age_s;
} Particle;

/* All zero is empty. */
typedef struct {
    Particle items[PARTICLES_MAX];
    int next;
    int faint_rings;
} Particles;

void particles_add(Particles *particles, Particle particle);
void particles_advance(Particles *particles, float elapsed_s);
void particles_draw_stains(const Particles *particles, const RenderContext *scene);
void particles_draw(const Particles *particles, const RenderContext *scene);
