#include "server/soak/shrinker.h"

#include <string.h>
#include <uv.h>

#include "server/soak/report.h"
#include "server/soak/run_control.h"
#include "shared/base/memory.h"
#include "shared/math/scalar.h"

enum {
    TAIL_S = 2,              /* After the failure. Churn ends a second before a run does. */
    LEAD_IN_TICKS = TICK_HZ, /* Of the recording, to show what led to it. */
    OTHER_SEEDS = 64,        /* That are tried in vain before it settles. */
    SHORT_ENOUGH_S = 10,
};

/* Every candidate is a command line, so what is printed is just what was run. */
typedef struct {
    TrialRunner *run;
    Trial trial;
    SoakSettings best;
    TrialOutcome outcome;
    uint64_t next_seed;
    int trials;
} Shrinker;

static Scenario scenario_of(const SoakSettings *settings)
{
    return scenario_make(settings, settings->seed);
}

static bool has_fault(const SoakSettings *settings, FaultKind kind)
{
    Scenario scenario = scenario_of(settings);
    return scenario_drop_fault(&scenario, kind);
}

static bool has_time(const Shrinker *shrinker)
{
    return uv_hrtime() < shrinker->trial.deadline_ns && !run_control_stop_cause();
}

static bool accept_if_failing(Shrinker *shrinker, const SoakSettings *candidate)
{
    if (!has_time(shrinker)) {
        return false;
    }
    Scenario scenario = scenario_of(candidate);
    TrialOutcome outcome = shrinker->run(&scenario, &shrinker->trial);
    shrinker->trials++;
    if (outcome.broke) {
        shrinker->best = *candidate;
        shrinker->outcome = outcome;
    }
    return outcome.broke;
}

static void set_bots(SoakSettings *settings, int bots)
{
    /* --bots would change what a sweep draws, or refuse a longer list. */
    bool keeps = settings->seeds > 0 || settings->keep_bots > 0 ||
                 bots < max_int(settings->skills.count,
                                max_int(settings->brains.count, settings->routes.count));
    *(keeps ? &settings->keep_bots : &settings->bots) = bots;
    command_line_show_flag(settings, keeps ? "keep-bots" : "bots", true);
}

static void set_duration(SoakSettings *settings, uint64_t seconds)
{
    settings->duration_s = (double)seconds;
    command_line_show_flag(settings, "duration", true);
}

static void drop_fault(SoakSettings *settings, FaultKind kind)
{
    if (settings->seeds > 0) {
        settings->dropped_faults.ids[settings->dropped_faults.count++] = (int)kind;
        settings->without.items[settings->without.count++] = fault_names[kind];
        command_line_show_flag(settings, "without", true);
        return;
    }
    settings->churn &= kind != FAULT_CHURN;
    settings->loss_percent = kind == FAULT_LOSS ? UNSET : settings->loss_percent;
    settings->latency_ms = kind == FAULT_LATENCY ? UNSET : settings->latency_ms;
    settings->jitter_ms = kind == FAULT_JITTER ? UNSET : settings->jitter_ms;
    command_line_show_flag(settings, fault_names[kind], false);
}

/* From below, because small runs are cheap, and a failure need not show at every size. */
static bool try_fewer_bots(Shrinker *shrinker)
{
    int most = scenario_of(&shrinker->best).bots;
    for (int bots = 1; bots < most; bots += max_int(1, bots / 4)) {
        SoakSettings candidate = shrinker->best;
        set_bots(&candidate, bots);
        if (accept_if_failing(shrinker, &candidate)) {
            return true;
        }
    }
    return false;
}

static bool try_fewer_faults(Shrinker *shrinker)
{
    bool gained = false;
    for (FaultKind kind = 0; kind < FAULT_COUNT; kind++) {
        SoakSettings candidate = shrinker->best;
        if (has_fault(&candidate, kind) && candidate.dropped_faults.count < ID_LIST_MAX) {
            drop_fault(&candidate, kind);
            gained |= accept_if_failing(shrinker, &candidate);
        }
    }
    return gained;
}

static uint64_t seconds_needed(const Shrinker *shrinker)
{
    return shrinker->outcome.ticks / TICK_HZ + TAIL_S;
}

static void cut_the_tail(Shrinker *shrinker)
{
    uint64_t planned = scenario_of(&shrinker->best).ticks;
    if (planned == 0 || seconds_needed(shrinker) * TICK_HZ < planned) {
        SoakSettings candidate = shrinker->best;
        set_duration(&candidate, seconds_needed(shrinker));
        accept_if_failing(shrinker, &candidate);
    }
}

/* Another seed of a sweep draws other bots and faults, which must add nothing to the best. */
static void reseed(SoakSettings *candidate, const SoakSettings *best, uint64_t seed)
{
    candidate->seed = seed;
    if (scenario_of(candidate).bots > scenario_of(best).bots) {
        set_bots(candidate, scenario_of(best).bots);
    }
    for (FaultKind kind = 0; kind < FAULT_COUNT; kind++) {
        if (has_fault(candidate, kind) && !has_fault(best, kind) &&
            candidate->dropped_faults.count < ID_LIST_MAX) {
            drop_fault(candidate, kind);
        }
    }
}

/* What takes luck to show may show much sooner with other luck. */
static bool try_other_seeds(Shrinker *shrinker)
{
    bool gained = false;
    for (int misses = 0; misses < OTHER_SEEDS && seconds_needed(shrinker) > SHORT_ENOUGH_S;
         misses++) {
        uint64_t before = seconds_needed(shrinker);
        SoakSettings candidate = shrinker->best;
        reseed(&candidate, &shrinker->best, shrinker->next_seed++);
        set_duration(&candidate, before * 2 / 3);
        if (accept_if_failing(shrinker, &candidate) && seconds_needed(shrinker) < before) {
            gained = true;
            misses = 0;
        }
    }
    return gained;
}

static void search(Shrinker *shrinker)
{
    /* Fewer bots may need longer to fail, so the time is cut last. */
    for (bool gained = true; gained && has_time(shrinker);) {
        gained = try_fewer_bots(shrinker);
        gained |= try_fewer_faults(shrinker);
        cut_the_tail(shrinker);
        gained |= try_other_seeds(shrinker);
    }
}

/* A limit judges a whole report, and memory the whole process. */
static const LoggedViolation *first_that_repeats(const ViolationLog *log)
{
    for (int i = 0; i < log->kept_count; i++) {
        const char *name = log->kept[i].invariant;
        if (strncmp(name, THRESHOLD_PREFIX, strlen(THRESHOLD_PREFIX)) != 0 &&
            strcmp(name, "memory_grew") != 0) {
            return &log->kept[i];
        }
    }
    return NULL;
}

static json_t *record(Shrinker *shrinker, OutFolder *folder)
{
    if (!folder) {
        return json_null();
    }
    Tick tick = shrinker->outcome.tick;
    Trial trial = {shrinker->trial.invariant, UINT64_MAX,
                   out_folder_claim_recording(folder, shrinker->best.seed),
                   tick > LEAD_IN_TICKS ? tick - LEAD_IN_TICKS : 0};
    Scenario scenario = scenario_of(&shrinker->best);
    bool broke = shrinker->run(&scenario, &trial).broke;
    outputs_keep_recording_if(&trial.recording, broke);
    return file_exists(trial.recording.text) ? json_string(strrchr(trial.recording.text, '/') + 1)
                                             : json_null();
}

static json_t *shrunk_json(Shrinker *shrinker, OutFolder *folder)
{
    const SoakSettings *best = &shrinker->best;
    bool finished = has_time(shrinker);
    json_t *faults = json_array();
    for (FaultKind kind = 0; kind < FAULT_COUNT; kind++) {
        if (has_fault(best, kind)) {
            json_array_append_new(faults, json_string(fault_names[kind]));
        }
    }
    return json_pack("{sssisosfsIsisbsoso}", "invariant", shrinker->trial.invariant, "bots",
                     scenario_of(best).bots, "faults", faults, "seconds",
                     (double)shrinker->outcome.ticks / TICK_HZ, "tick",
                     (json_int_t)shrinker->outcome.tick, "trials", shrinker->trials, "finished",
                     finished, "repeat", report_repeat(best, best->seed, 1), "recording",
                     record(shrinker, folder));
}

void shrinker_run(const SoakSettings *settings, TrialRunner *run, OutFolder *folder,
                  Results *results)
{
    const LoggedViolation *violation = first_that_repeats(&results->violations);
    if (!violation || !settings->is_virtual || command_line_uses_web(settings) ||
        settings->shrink_s == 0) {
        return;
    }
    Shrinker shrinker = {
        .run = run,
        .trial = {.invariant = violation->invariant,
                  .deadline_ns = uv_hrtime() + (uint64_t)(settings->shrink_s * 1e9)},
        .best = *settings,
        .next_seed = violation->seed + 1};
    SoakSettings *start = &shrinker.best;
    start->seed = violation->seed;
    static const char *const needless[] = {"max", "min", "compare", "budget", "shrink"};
    for (int i = 0; i < COUNT_OF(needless); i++) {
        command_line_show_flag(start, needless[i], false);
    }
    if (scenario_of(start).ticks == 0 && start->rounds == 0) { /* Only the budget ended it. */
        set_duration(start, results->totals.ticks / TICK_HZ + TAIL_S);
    }
    /* The first run has shown that it fails, so smaller ones get the time before it does. */
    if (!try_fewer_bots(&shrinker) && !accept_if_failing(&shrinker, start)) {
        results_note_skipped(results, json_string(has_time(&shrinker)
                                                      ? "shrinking: the failure did not repeat"
                                                      : "shrinking: no time was left for it"));
        return;
    }
    search(&shrinker);
    results_put_section(results, "shrunk", shrunk_json(&shrinker, folder));
}

void shrinker_print(const json_t *report, FILE *out)
{
    const json_t *shrunk = json_object_get(report, "shrunk");
    if (!shrunk) {
        return;
    }
    double bots = report_number(shrunk, "bots");
    fprintf(out, "%s also breaks with %.0f bot%s, after %.1f s%s\n  Repeat with: %s\n",
            report_string(shrunk, "invariant"), bots, bots == 1 ? "" : "s",
            report_number(shrunk, "seconds"),
            json_is_true(report_find(shrunk, "finished")) ? ""
                                                          : " (more time might shrink it further)",
            report_string(shrunk, "repeat"));
    if (report_string(shrunk, "recording")[0]) {
        fprintf(out, "  %s, in the --out folder, starts just before it\n",
                report_string(shrunk, "recording"));
    }
}
