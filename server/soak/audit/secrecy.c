#include "server/soak/audit/secrecy.h"

#include "shared/sim/fog.h"
#include "shared/vision/sight.h"

/* Frames are rounded to the millimetre, and a line of sight may only just graze a corner. */
#define SLACK_M 0.05F

enum { MARGIN_STEPS = 75 };

static Vec2 position_of(const int32_t *row)
{
    return vec2((float)row[FIELD_X] / 1000, (float)row[FIELD_Y] / 1000);
}

static bool is_player(const int32_t *row)
{
    return row[FIELD_KIND] == KIND_PLAYER;
}

static bool is_on_side(const int32_t *row, int seat, Team team)
{
    return row[FIELD_OWNER] == seat + 1 || team_is_shared(team, (Team)row[FIELD_TEAM]);
}

static bool shows(const World *world, Vec2 eye, Vec2 target, float margin_m)
{
    const Terrain *terrain = world_terrain(world);
    const Tuning *tuning = world_tuning(world);
    return vec2_within(eye, target, tuning->player_sight + margin_m) &&
           !sight_bush_hides(terrain, eye, target, tuning->world_bush_reveal + margin_m) &&
           sight_is_clear(terrain, eye, target);
}

/* From anywhere within the margin to either side of the eye. */
static bool could_show(const World *world, Vec2 eye, Vec2 target, float margin_m)
{
    Vec2 aside = vec2_perp(vec2_direction(eye, target));
    int steps = margin_m > SLACK_M ? MARGIN_STEPS : 1;
    for (int step = -steps; step <= steps; step++) {
        Vec2 from = vec2_add_scaled(eye, aside, margin_m * (float)step / (float)steps);
        for (int nudge = -1; nudge <= 1; nudge++) {
            if (shows(world, from, vec2_add_scaled(target, aside, SLACK_M * (float)nudge),
                      margin_m)) {
                return true;
            }
        }
    }
    return false;
}

static bool side_could_see(const World *world, const Frame *truth, Vec2 target, int seat, Team team,
                           bool with_margins)
{
    for (int i = 0; i < truth->count; i++) {
        const int32_t *row = frame_row(truth, i);
        if (!is_player(row) || !is_on_side(row, seat, team)) {
            continue;
        }
        float margin_m = row[FIELD_OWNER] == seat + 1 ? FOG_MARGIN_MAX_M + SLACK_M : SLACK_M;
        if (with_margins ? could_show(world, position_of(row), target, margin_m)
                         : shows(world, position_of(row), target, 0)) {
            return true;
        }
    }
    return false;
}

int secrecy_find_leak(const World *world, const Frame *truth, const Frame *snapshot, int seat,
                      Team team)
{
    for (int i = 0; i < snapshot->count; i++) {
        const int32_t *row = frame_row(snapshot, i);
        bool is_news = snapshot->entries[i].age == 0;
        /* The plain look settles nearly all, at a small part of the cost. */
        if (is_news && is_player(row) && !is_on_side(row, seat, team) &&
            !side_could_see(world, truth, position_of(row), seat, team, false) &&
            !side_could_see(world, truth, position_of(row), seat, team, true)) {
            return row[FIELD_OWNER] - 1;
        }
    }
    return SEAT_NONE;
}
