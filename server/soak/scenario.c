#include "server/soak/scenario.h"

#include <math.h>

#include "server/maps/mapload.h"
#include "server/match/match_types.h"
#include "shared/base/memory.h"
#include "shared/game/map/catalogue.h"
#include "shared/math/hash.h"
#include "shared/math/scalar.h"

enum {
    DEFAULT_BOTS = 8,
    DEFAULT_DURATION_S = 60,
    DRAWN_BOTS_MAX = 16,
};

/* Of those whose rounds end. */
static ModeId draw_mode(Rng *rng)
{
    ModeId modes[MODE_COUNT];
    int count = 0;
    for (ModeId mode = 0; mode < MODE_COUNT; mode++) {
        if (!mode_info(mode)->endless) {
            modes[count++] = mode;
        }
    }
    return modes[rng_below(rng, count)];
}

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

static void draw_faults(Scenario *scenario, Rng *rng)
{
    static const int wrap_bits[] = {16, 31, 32};
    scenario->faults.loss_percent = draw_up_to(rng, 20);
    scenario->faults.burst_datagrams = draw_up_to(rng, 5);
    scenario->faults.latency_ms = draw_up_to(rng, 120);
    scenario->faults.jitter_ms = draw_up_to(rng, 30);
    scenario->faults.duplicate_percent = draw_up_to(rng, 10);
    scenario->faults.reorder_percent = draw_up_to(rng, 10);
    scenario->clock_drift = draw_up_to(rng, 20) / 10000;
    if (rng_chance(rng, 0.5F)) {
        scenario->map_change_frames[0] = 1 + rng_below(rng, TICK_HZ);
        scenario->map_change_frames[1] =
            scenario->map_change_frames[0] + 1 + rng_below(rng, TICK_HZ);
    }
    scenario->churn |= rng_chance(rng, 0.3F);
    if (rng_chance(rng, 0.5F)) {
        Tick wrap = (Tick)1 << wrap_bits[rng_below(rng, COUNT_OF(wrap_bits))];
        scenario->first_tick = wrap - (Tick)rng_below(rng, 20 * TICK_HZ);
    }
}

static void draw_unset(Scenario *scenario)
{
    const SoakSettings *settings = scenario->settings;
    Rng rng = rng_make(hash_u64(HASH_START, scenario->seed));
    if (!settings->map) {
        scenario->mode = scenario->has_mode ? scenario->mode : draw_mode(&rng);
        scenario->has_mode = true;
        scenario->map = draw_map(&rng, scenario->mode, settings->enemies != UNSET);
    }
    if (settings->bots == UNSET) {
        scenario->bots = 2 + rng_below(&rng, DRAWN_BOTS_MAX - 1);
    }
    if (settings->loss_percent < 0 && settings->latency_ms < 0 && settings->jitter_ms < 0) {
        draw_faults(scenario, &rng);
    }
}

bool scenario_drop_fault(Scenario *scenario, FaultKind kind)
{
    double *const amounts[FAULT_COUNT] = {[FAULT_LOSS] = &scenario->faults.loss_percent,
                                          [FAULT_BURSTS] = &scenario->faults.burst_datagrams,
                                          [FAULT_LATENCY] = &scenario->faults.latency_ms,
                                          [FAULT_JITTER] = &scenario->faults.jitter_ms,
                                          [FAULT_DUPLICATES] = &scenario->faults.duplicate_percent,
                                          [FAULT_REORDERING] = &scenario->faults.reorder_percent,
                                          [FAULT_DRIFT] = &scenario->clock_drift};
    bool had;
    if (amounts[kind]) {
        had = *amounts[kind] > 0;
        *amounts[kind] = 0;
    } else if (kind == FAULT_CHURN) {
        had = scenario->churn;
        scenario->churn = false;
    } else if (kind == FAULT_WRAP) {
        had = scenario->first_tick > 0;
        scenario->first_tick = 0;
    } else {
        had = scenario->map_change_frames[0] > 0;
        scenario->map_change_frames[0] = scenario->map_change_frames[1] = 0;
    }
    return had;
}

static uint64_t tick_limit(const SoakSettings *settings)
{
    bool ends_otherwise = settings->rounds > 0 || (settings->budget_s > 0 && settings->seeds == 0);
    double duration_s =
        settings->duration_s > 0 || ends_otherwise ? settings->duration_s : DEFAULT_DURATION_S;
    return (uint64_t)round(duration_s * TICK_HZ);
}

Scenario scenario_make(const SoakSettings *settings, uint64_t seed)
{
    Scenario scenario = {
        .settings = settings,
        .seed = seed,
        .bots = settings->bots == UNSET ? DEFAULT_BOTS : settings->bots,
        .map = settings->map ? settings->map : catalogue_default_map(settings->mode),
        .tuning = tuning_defaults(),
        .skills = settings->skills.count > 0 ? settings->skills : (IdList){{SKILL_NORMAL}, 1},
        .brains = settings->brains.count > 0 ? settings->brains : (IdList){{BRAIN_DEFAULT}, 1},
        .faults = {.loss_percent = fmax(settings->loss_percent, 0),
                   .latency_ms = fmax(settings->latency_ms, 0),
                   .jitter_ms = fmax(settings->jitter_ms, 0)},
        .churn = settings->churn,
        .ticks = tick_limit(settings),
    };
    scenario.has_mode = settings->mode && mode_by_name(settings->mode, &scenario.mode);
    for (int i = 0; i < settings->tune.count; i++) {
        Error ignored; /* The command line has checked each. */
        tuning_assign(&scenario.tuning, settings->tune.items[i], &ignored);
    }
    if (settings->seeds > 0) {
        draw_unset(&scenario);
    }
    for (int i = 0; i < settings->dropped_faults.count; i++) {
        scenario_drop_fault(&scenario, (FaultKind)settings->dropped_faults.ids[i]);
    }
    if (settings->keep_bots > 0) {
        scenario.bots = min_int(scenario.bots, settings->keep_bots);
    }
    return scenario;
}

static int most_bots(const SoakSettings *settings)
{
    int by_default = settings->seeds > 0 ? DRAWN_BOTS_MAX : DEFAULT_BOTS;
    return settings->bots == UNSET ? by_default : settings->bots;
}

static bool check_list_fits(const IdList *list, const char *flag, int bots, Error *error)
{
    return list->count <= bots ||
           error_set(error, "--%s lists %d names for %d bot%s: shorten it, or raise --bots", flag,
                     list->count, bots, bots == 1 ? "" : "s");
}

bool scenario_check(const Scenario *scenario, Error *error)
{
    const SoakSettings *settings = scenario->settings;
    if (scenario->has_mode && mode_info(scenario->mode)->endless && settings->rounds > 0 &&
        settings->duration_s == 0) {
        return error_set(error, "a round of %s never ends: give --duration",
                         mode_name(scenario->mode));
    }
    if (settings->enemies != UNSET && !mapload_name_is_random(scenario->map)) {
        return error_set(error, "--enemies has no effect on %s: it needs --map random:SIZE",
                         scenario->map);
    }
    if (settings->keep_bots > most_bots(settings)) {
        return error_set(error, "--keep-bots %d has no effect on %d bots", settings->keep_bots,
                         most_bots(settings));
    }
    return check_list_fits(&settings->routes, "transport", most_bots(settings), error) &&
           check_list_fits(&scenario->skills, "skill", most_bots(settings), error) &&
           check_list_fits(&scenario->brains, "brain", most_bots(settings), error);
}

BrainId scenario_brain(const Scenario *scenario, int bot)
{
    return (BrainId)scenario->brains.ids[bot % scenario->brains.count];
}

SkillId scenario_skill(const Scenario *scenario, int bot)
{
    const IdList *skills = &scenario->skills;
    int cycle = skills->count;
    while (cycle % scenario->brains.count != 0) {
        cycle += skills->count;
    }
    /* Shifts by one each time that both lists have come round. */
    return (SkillId)skills->ids[(bot + bot / cycle) % skills->count];
}

Route scenario_route(const Scenario *scenario, int bot)
{
    const IdList *routes = &scenario->settings->routes;
    return routes->count > 0 ? (Route)routes->ids[bot % routes->count] : ROUTE_ENET;
}

double scenario_longest_delay_s(const Scenario *scenario)
{
    return (scenario->faults.latency_ms + scenario->faults.jitter_ms) / 1000;
}

int scenario_max_clients(const Scenario *scenario)
{
    return min_int(scenario->churn ? 2 * scenario->bots : scenario->bots, MATCH_CLIENTS_MAX);
}
