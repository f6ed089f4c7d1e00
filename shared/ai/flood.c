#include "shared/ai/flood.h"

#include <stdlib.h>
#include <string.h>

#include "shared/ai/tile_anchor.h"
#include "shared/base/memory.h"

enum {
    UNREACHED = 0,
    LABELS_PER_BYTE = 4,
    STRAIGHT_STEPS = 4,
    SITES_PER_SLICE = 4096,
};

/* A square of tiles that the body fits, by its first tile: one tile, or four for a wide body. */
typedef struct {
    int16_t x, y;
} Site;

static const Site STEPS[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};

struct Flood {
    const Terrain *terrain;
    int width, height;
    /* By site: one more than its distance from the goal modulo 3, which tells nearer from further
     * among neighbours. */
    uint8_t *labels;
    /* The wave that spreads next is at one end, and the one after it grows from the other, so
     * little of this is ever touched. */
    Site *waves;
    int wave_count;
    int wave_distance;

    bool has_begun;
    uint32_t revision;
    float radius_m;
    Site goal;
    Site start;
};

Flood *flood_create(void)
{
    return NEW(Flood);
}

void flood_destroy(Flood *flood)
{
    free(flood->labels);
    free(flood->waves);
    free(flood);
}

static size_t label_bytes(const Flood *flood)
{
    return (size_t)(flood->width * flood->height) / LABELS_PER_BYTE + 1;
}

void flood_prepare(Flood *flood, const Terrain *terrain)
{
    const TileGrid *tiles = terrain_tiles(terrain);
    free(flood->labels);
    free(flood->waves);
    *flood = (Flood){.terrain = terrain, .width = tiles->width, .height = tiles->height};
    flood->labels = NEW_ARRAY(uint8_t, label_bytes(flood));
    flood->waves = NEW_ARRAY(Site, tiles->width * tiles->height);
}

static Site site_add(Site site, Site step)
{
    return (Site){(int16_t)(site.x + step.x), (int16_t)(site.y + step.y)};
}

static bool site_equal(Site a, Site b)
{
    return a.x == b.x && a.y == b.y;
}

static bool is_on_map(const Flood *flood, Site site)
{
    return (unsigned)site.x < (unsigned)flood->width && (unsigned)site.y < (unsigned)flood->height;
}

static unsigned index_of(const Flood *flood, Site site)
{
    return (unsigned)(site.y * flood->width + site.x);
}

static int label_of(const Flood *flood, Site site)
{
    const unsigned index = index_of(flood, site);
    return flood->labels[index / LABELS_PER_BYTE] >> 2 * (index % LABELS_PER_BYTE) & 3;
}

static Site *wave_entry(const Flood *flood, int distance, int i)
{
    return &flood->waves[distance % 2 == 0 ? i : flood->width * flood->height - 1 - i];
}

static void add_to_wave(Flood *flood, Site site, int distance, int i)
{
    const unsigned index = index_of(flood, site);
    flood->labels[index / LABELS_PER_BYTE] |=
        (uint8_t)((distance % 3 + 1) << 2 * (index % LABELS_PER_BYTE));
    *wave_entry(flood, distance, i) = site;
}

static bool is_wide(float radius_m)
{
    return radius_m > 0.5F;
}

static inline Footing footing_of(const Flood *flood, Site site)
{
    Footing worst = terrain_footing(flood->terrain, site.x, site.y);
    for (int i = 1; i < 4 && is_wide(flood->radius_m); i++) {
        const Footing footing = terrain_footing(flood->terrain, site.x + i % 2, site.y + i / 2);
        worst = footing > worst ? footing : worst;
    }
    return worst;
}

static Vec2 centre_of(const Flood *flood, Site site)
{
    const float half_m = is_wide(flood->radius_m) ? 1 : 0.5F;
    return vec2((float)site.x + half_m, (float)site.y + half_m);
}

static bool find_stand(const Flood *flood, Site site, Vec2 *stand)
{
    *stand = centre_of(flood, site);
    const Footing footing = footing_of(flood, site);
    return footing == FOOTING_CLEAR ||
           (footing == FOOTING_CLUTTERED &&
            stand_find(flood->terrain, (Circle){*stand, flood->radius_m}, stand));
}

static bool can_walk_through_clutter(const Flood *flood, Site a, Site b)
{
    /* Always asked in one direction, so that rounding cannot make a step one-way. */
    const bool in_order = index_of(flood, a) < index_of(flood, b);
    Circle body = {.radius = flood->radius_m};
    Vec2 end;
    return find_stand(flood, in_order ? b : a, &end) &&
           find_stand(flood, in_order ? a : b, &body.centre) &&
           terrain_can_walk(flood->terrain, body, end);
}

static int step_count(Footing footing)
{
    return footing == FOOTING_CLEAR ? STRAIGHT_STEPS : COUNT_OF(STEPS);
}

/* A diagonal step is only for slipping between obstacles. */
static inline bool can_step(const Flood *flood, Site site, Footing footing, int step)
{
    const Site next = site_add(site, STEPS[step]);
    const Footing next_footing = footing_of(flood, next);
    if (next_footing == FOOTING_NONE || (step >= STRAIGHT_STEPS && next_footing == FOOTING_CLEAR)) {
        return false;
    }
    return (footing == FOOTING_CLEAR && next_footing == FOOTING_CLEAR) ||
           can_walk_through_clutter(flood, site, next);
}

static void spread(Flood *flood)
{
    int next_count = 0;
    for (int i = 0; i < flood->wave_count; i++) {
        const Site site = *wave_entry(flood, flood->wave_distance, i);
        const Footing footing = footing_of(flood, site);
        for (int step = 0; step < step_count(footing); step++) {
            const Site next = site_add(site, STEPS[step]);
            if (is_on_map(flood, next) && label_of(flood, next) == UNREACHED &&
                can_step(flood, site, footing, step)) {
                add_to_wave(flood, next, flood->wave_distance + 1, next_count++);
            }
        }
    }
    flood->wave_count = next_count;
    flood->wave_distance++;
}

/* The nearest that a body at that place can walk straight to. */
static bool find_site(const Flood *flood, Vec2 place, Site *found)
{
    const Vec2 first = vec2_sub(place, centre_of(flood, (Site){0, 0}));
    const Site middle = {(int16_t)floor_to_int(first.x + 0.5F),
                         (int16_t)floor_to_int(first.y + 0.5F)};
    float nearest_m = INFINITY;
    for (int i = 0; i <= COUNT_OF(STEPS); i++) {
        const Site site = i == 0 ? middle : site_add(middle, STEPS[i - 1]);
        Vec2 stand;
        if (find_stand(flood, site, &stand) && vec2_distance(place, stand) < nearest_m &&
            terrain_can_walk(flood->terrain, (Circle){place, flood->radius_m}, stand)) {
            nearest_m = vec2_distance(place, stand);
            *found = site;
        }
    }
    return nearest_m < INFINITY;
}

static void restart(Flood *flood, Site goal)
{
    memset(flood->labels, UNREACHED, label_bytes(flood));
    add_to_wave(flood, goal, 0, 0);
    flood->wave_count = 1;
    flood->wave_distance = 0;
    flood->has_begun = true;
    flood->revision = terrain_revision(flood->terrain);
    flood->goal = goal;
}

bool flood_begin(Flood *flood, const Terrain *terrain, Circle body, Vec2 goal)
{
    if (terrain != flood->terrain) {
        flood_prepare(flood, terrain);
    }
    flood->has_begun &=
        flood->radius_m == body.radius && flood->revision == terrain_revision(terrain);
    flood->radius_m = body.radius;
    Site goal_site = {0};
    if (!find_site(flood, goal, &goal_site)) {
        return false;
    }
    if (!flood->has_begun || !site_equal(goal_site, flood->goal)) {
        restart(flood, goal_site);
    }
    return true;
}

FloodResult flood_advance(Flood *flood, Vec2 walker)
{
    if (!find_site(flood, walker, &flood->start)) {
        return FLOOD_NO_WAY;
    }
    for (int sites = 0; label_of(flood, flood->start) == UNREACHED; spread(flood)) {
        if (flood->wave_count == 0) {
            return FLOOD_NO_WAY;
        }
        if (sites >= SITES_PER_SLICE) {
            return FLOOD_SPREADING;
        }
        sites += flood->wave_count;
    }
    return FLOOD_ARRIVED;
}

/* Of the neighbours that the flood could have come from, the one most in line with the goal. */
static Site step_back(const Flood *flood, Site site)
{
    const int nearer_label = (label_of(flood, site) + 1) % 3 + 1;
    const Vec2 goal = centre_of(flood, flood->goal);
    Site best = site;
    float best_m = INFINITY;
    const Footing footing = footing_of(flood, site);
    for (int step = 0; step < step_count(footing); step++) {
        const Site next = site_add(site, STEPS[step]);
        const float distance_m = vec2_distance(centre_of(flood, next), goal);
        if (is_on_map(flood, next) && label_of(flood, next) == nearer_label &&
            distance_m < best_m && can_step(flood, site, footing, step)) {
            best = next;
            best_m = distance_m;
        }
    }
    return best;
}

Vec2 flood_waypoint(const Flood *flood, int tiles)
{
    Site site = flood->start;
    for (int i = 0; i < tiles && !site_equal(site, flood->goal); i++) {
        site = step_back(flood, site);
    }
    Vec2 stand;
    find_stand(flood, site, &stand);
    return stand;
}
