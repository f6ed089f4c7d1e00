#include "server/soak/ramp.h"

#include <stdlib.h>
#include <string.h>

#include "server/soak/report.h"
#include "server/soak/runner.h"
#include "server/soak/thresholds.h"
#include "shared/base/memory.h"
#include "shared/math/scalar.h"

enum { DEFAULT_STEP_S = 20 };

static bool load_explains(const char *invariant)
{
    static const char *const names[] = {(THRESHOLD_PREFIX "exceeded"),
                                        "tick_rate_missed",
                                        "match_stalled",
                                        "status_lost",
                                        "bot_never_joined",
                                        "bot_dropped",
                                        "bot_out_of_step",
                                        "bot_stuck"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(invariant, names[i]) == 0) {
            return true;
        }
    }
    return false;
}

/* They missed a fifth of their frames, or one gap was long enough to cause a violation. */
static bool were_bots_starved(const Results *step)
{
    const Histogram *gaps_us = &step->frame_interval_us;
    return (double)gaps_us->sum > (double)gaps_us->count * 1.25e6 / TICK_HZ ||
           (step->violations.total > 0 && gaps_us->max > 1000000);
}

StepOutcome ramp_judge_step(const Results *step)
{
    for (int i = 0; i < step->violations.kept_count; i++) {
        if (!load_explains(step->violations.kept[i].invariant)) {
            return STEP_FAULTY;
        }
    }
    if (step->stopped_by) {
        return STEP_CUT_SHORT;
    }
    if (were_bots_starved(step)) {
        return STEP_STARVED;
    }
    return step->violations.total > 0 ? STEP_OVERLOADED : STEP_HELD;
}

static json_t *step_json(const SoakSettings *settings, const Results *step, bool held)
{
    static const char *const keys[] = {"bots",
                                       "tick_hz",
                                       "tick_us",
                                       "lateness_us",
                                       "bot_frame_ms",
                                       "down_bytes_per_client_s",
                                       "up_bytes_per_client_s",
                                       "violations"};
    json_t *report = report_make(settings, step);
    double lost = (double)step->totals.snapshots_lost;
    double sent = lost + (double)step->totals.snapshots_received;
    json_t *row = json_pack("{sbsf}", "ok", held, "loss_percent", sent > 0 ? 100 * lost / sent : 0);
    for (int i = 0; i < COUNT_OF(keys); i++) {
        json_object_set(row, keys[i], json_object_get(report, keys[i]));
    }
    json_decref(report);
    return row;
}

static void make_step_settings(SoakSettings *step, const SoakSettings *settings)
{
    *step = *settings;
    step->ramp = NULL;
    command_line_show_flag(step, "ramp", false);
    command_line_show_flag(step, "bots", true);
    command_line_show_flag(step, "budget", false);
    if (step->duration_s == 0 && step->rounds == 0) {
        step->duration_s = DEFAULT_STEP_S;
        command_line_show_flag(step, "duration", true);
    }
    thresholds_keep(&step->maxima, false);
    thresholds_keep(&step->minima, false);
}

/* To find the limit is no failure. To find a fault is, and so is to find no load that holds. */
static void keep_step(Results *results, Results *step, const SoakSettings *settings,
                      StepOutcome outcome)
{
    for (int i = 0; i < step->violations.kept_count; i++) {
        json_t *command = report_repeat(settings, settings->seed, 0);
        snprintf(step->violations.kept[i].repeat, REPEAT_COMMAND_BYTES, "%s",
                 json_string_value(command));
        json_decref(command);
    }
    if (outcome == STEP_HELD || settings->bots == settings->steps.from) {
        *results = *step;
    } else if (outcome == STEP_FAULTY) {
        violations_merge(&results->violations, &step->violations);
    }
    results->stopped_by = step->stopped_by;
}

static const char *limit_name(StepOutcome last, const Results *results)
{
    return last == STEP_HELD        ? "range"
           : last == STEP_STARVED   ? "generator"
           : last == STEP_CUT_SHORT ? results->stopped_by
                                    : "server";
}

static void conclude(const SoakSettings *settings, int capacity, StepOutcome last, Results *results)
{
    results_put_section(results, "capacity", json_integer(capacity));
    results_put_section(results, "limited_by", json_string(limit_name(last, results)));
    if (capacity == 0 && results->violations.total == 0) {
        violations_add(&results->violations, THRESHOLD_PREFIX "unmeasured", 0,
                       "capacity is unknown: %s",
                       last == STEP_STARVED ? "the bots were short of CPU in the first step"
                                            : "the first step was cut short");
    }
    SoakSettings whole = *settings;
    thresholds_keep(&whole.maxima, true);
    thresholds_keep(&whole.minima, true);
    thresholds_apply(&whole, results);
    results_close_run(results);
}

bool ramp_run(const SoakSettings *settings, OutFolder *folder, Results *results, Error *error)
{
    const Ramp *ramp = &settings->steps;
    SoakSettings step_settings;
    make_step_settings(&step_settings, settings);
    json_t *steps = json_array();
    int capacity = 0;
    StepOutcome outcome = STEP_HELD;
    bool ran = true;
    while (ran && outcome == STEP_HELD && capacity < ramp->to) {
        step_settings.bots = capacity == 0 ? ramp->from : min_int(capacity + ramp->step, ramp->to);
        Results *step = results_create(settings->seed);
        ran = runner_run(&step_settings, folder, step, error);
        outcome = ramp_judge_step(step);
        capacity = outcome == STEP_HELD ? step_settings.bots : capacity;
        json_array_append_new(steps, step_json(&step_settings, step, outcome == STEP_HELD));
        keep_step(results, step, &step_settings, outcome);
        free(step); /* A single run has no JSON of its own. */
    }
    results_put_section(results, "steps", steps);
    conclude(settings, capacity, outcome, results);
    return ran;
}

static const char *explain(const char *limited_by)
{
    if (strcmp(limited_by, "generator") == 0) {
        return "or more: the load generator, not the server, was the limit. Try --think-every, or "
               "more machines";
    }
    if (strcmp(limited_by, "range") == 0) {
        return "or more: every step held";
    }
    return strcmp(limited_by, "server") == 0 ? "on this server" : "or more: the ramp was cut short";
}

void ramp_print(const json_t *report, FILE *out)
{
    const json_t *steps = json_object_get(report, "steps");
    if (!steps) {
        return;
    }
    fputs(" Bots  tick p50 us  tick p99 us  loss %  down B/s\n", out);
    for (size_t i = 0; i < json_array_size(steps); i++) {
        const json_t *step = json_array_get(steps, i);
        const json_t *broken = json_array_get(json_object_get(step, "violations"), 0);
        fprintf(out, "%5.0f  ", report_number(step, "bots"));
        if (report_find(step, "tick_us.p50")) {
            fprintf(out, "%11.0f  %11.0f", report_number(step, "tick_us.p50"),
                    report_number(step, "tick_us.p99"));
        } else {
            fprintf(out, "%11s  %11s", "-", "-");
        }
        fprintf(out, "  %6.2f  %8.0f  %s\n", report_number(step, "loss_percent"),
                report_number(step, "down_bytes_per_client_s"),
                broken                                  ? report_string(broken, "detail")
                : json_is_true(report_find(step, "ok")) ? "held"
                                                        : "not a full load");
    }
    fprintf(out, "Capacity: %.0f bots %s\n\n", report_number(report, "capacity"),
            explain(report_string(report, "limited_by")));
}
