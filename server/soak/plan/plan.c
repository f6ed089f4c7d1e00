#include "server/soak/plan/plan.h"

#include <math.h>

#include "server/match/match_options.h"
#include "shared/base/memory.h"
#include "shared/game/map/catalogue.h"
#include "shared/math/hash.h"
#include "shared/math/scalar.h"

enum {
    DEFAULT_BOTS = 8,
    DEFAULT_DURATION_S = 60,
};

static const char *draw_map(Rng *rng, ModeId mode, bool generated)
{
    static const char *const sizes[] = {"random:32", "random:40", "random:48", "random:64"};
    const CatalogueEntry *shipped = catalogue_entry(rng_below(rng, catalogue_count()));
    const char *size = sizes[rng_below(rng, COUNT_OF(sizes))];
    return !generated && catalogue_suits(shipped, mode) ? shipped->name : size;
}

/* Each fault is absent from half the runs, so that none hides what another would show. */
static double draw_up_to(Rng *rng, float most)
{
    return rng_chance(rng, 0.5F) ? roundf(rng_range(rng, 0, most)) : 0;
}

static void draw_faults(Plan *plan, Rng *rng)
{
    static const int wrap_bits[] = {16, 31, 32};
    plan->faults.loss_percent = draw_up_to(rng, 20);
    plan->faults.burst_datagrams = draw_up_to(rng, 5);
    plan->faults.latency_ms = draw_up_to(rng, 120);
    plan->faults.jitter_ms = draw_up_to(rng, 30);
    plan->faults.duplicate_percent = draw_up_to(rng, 10);
    plan->faults.reorder_percent = draw_up_to(rng, 10);
    plan->clock_drift = draw_up_to(rng, 20) / 10000;
    if (rng_chance(rng, 0.5F)) {
        plan->detour_frames[0] = 1 + rng_below(rng, TICK_HZ);
        plan->detour_frames[1] = plan->detour_frames[0] + 1 + rng_below(rng, TICK_HZ);
    }
    plan->churn |= rng_chance(rng, 0.3F);
    if (rng_chance(rng, 0.5F)) {
        Tick wrap = (Tick)1 << wrap_bits[rng_below(rng, COUNT_OF(wrap_bits))];
        plan->first_tick = wrap - (Tick)rng_below(rng, 20 * TICK_HZ);
    }
}

static void draw_unnamed(Plan *plan)
{
    static const ModeId modes[] = {MODE_HEIST, MODE_DEATHMATCH, MODE_TEAMS};
    const Settings *settings = plan->settings;
    Rng rng = rng_make(hash_u64(HASH_START, plan->seed));
    if (!settings->map) {
        plan->mode = plan->has_mode ? plan->mode : modes[rng_below(&rng, COUNT_OF(modes))];
        plan->has_mode = true;
        plan->map = draw_map(&rng, plan->mode, settings->enemies != UNNAMED);
    }
    if (settings->bots == UNNAMED) {
        plan->bots = 2 + rng_below(&rng, PLAN_DRAWN_BOTS_MAX - 1);
    }
    if (settings->loss_percent < 0 && settings->latency_ms < 0 && settings->jitter_ms < 0) {
        draw_faults(plan, &rng);
    }
}

/* The command line has checked these, so none can fail. */
static void read_lists(Plan *plan)
{
    const Settings *settings = plan->settings;
    Error ignored;
    for (int i = 0; i < settings->tune.count; i++) {
        tuning_assign(&plan->tuning, settings->tune.items[i], &ignored);
    }
    for (int i = 0; i < settings->skill.count; i++) {
        hand_add_skills(&plan->skills, settings->skill.items[i], &ignored);
    }
    for (int i = 0; i < settings->brain.count; i++) {
        hand_add_brains(&plan->brains, settings->brain.items[i], &ignored);
    }
    if (plan->skills.count == 0) {
        plan->skills = (Hand){{SKILL_NORMAL}, 1};
    }
    if (plan->brains.count == 0) {
        plan->brains = (Hand){{BRAIN_DEFAULT}, 1};
    }
}

static uint64_t tick_limit(const Settings *settings)
{
    bool ends_otherwise = settings->rounds > 0 || (settings->budget_s > 0 && settings->seeds == 0);
    double duration_s =
        settings->duration_s > 0 || ends_otherwise ? settings->duration_s : DEFAULT_DURATION_S;
    return (uint64_t)round(duration_s * TICK_HZ);
}

Plan plan_make(const Settings *settings, uint64_t seed)
{
    Plan plan = {
        .settings = settings,
        .seed = seed,
        .bots = settings->bots == UNNAMED ? DEFAULT_BOTS : settings->bots,
        .map = settings->map ? settings->map : CATALOGUE_DEFAULT_MAP,
        .tuning = tuning_defaults(),
        .faults = {.loss_percent = fmax(settings->loss_percent, 0),
                   .latency_ms = fmax(settings->latency_ms, 0),
                   .jitter_ms = fmax(settings->jitter_ms, 0)},
        .churn = settings->churn,
        .ticks = tick_limit(settings),
    };
    plan.has_mode = settings->mode && mode_by_name(settings->mode, &plan.mode);
    read_lists(&plan);
    if (settings->seeds > 0) {
        draw_unnamed(&plan);
    }
    return plan;
}

int plan_most_bots(const Settings *settings)
{
    int unnamed = settings->seeds > 0 ? PLAN_DRAWN_BOTS_MAX : DEFAULT_BOTS;
    return settings->bots == UNNAMED ? unnamed : settings->bots;
}

BrainId plan_brain(const Plan *plan, int bot)
{
    return (BrainId)plan->brains.cards[bot % plan->brains.count];
}

SkillId plan_skill(const Plan *plan, int bot)
{
    return (SkillId)hand_deal(&plan->skills, bot, plan->brains.count);
}

double plan_longest_delay_s(const Plan *plan)
{
    return (plan->faults.latency_ms + plan->faults.jitter_ms) / 1000;
}

int plan_max_clients(const Plan *plan)
{
    return min_int(plan->churn ? 2 * plan->bots : plan->bots, MATCH_CLIENTS_MAX);
}
