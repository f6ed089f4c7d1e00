#include "server/soak/thresholds.h"

#include <fnmatch.h>
#include <stdio.h>
#include <string.h>

#include "server/soak/monitors.h"
#include "server/soak/report.h"
#include "shared/base/text.h"

typedef struct {
    char key[96];
    double limit;
} Threshold;

static bool parse_threshold(const char *text, Threshold *threshold)
{
    size_t key_length = strcspn(text, "=");
    text_clean(threshold->key, sizeof threshold->key, text, key_length);
    return text[key_length] == '=' && text_to_number(text + key_length + 1, &threshold->limit);
}

static bool check_key(const char *text, bool is_ramp, Error *error)
{
    Threshold threshold;
    if (!parse_threshold(text, &threshold)) {
        return error_set(error, "expected KEY=NUMBER, as in tick_us.p99=2000, not '%s'", text);
    }
    if (strcmp(threshold.key, "capacity") == 0) {
        return is_ramp || error_set(error, "capacity cannot be measured without --ramp");
    }
    json_t *blank = report_blank_figures();
    const json_t *figure = report_find(blank, threshold.key);
    bool known = json_is_number(figure);
    if (json_is_object(figure)) {
        error_set(error, "'%s' has parts: name one, such as %s.%s", threshold.key, threshold.key,
                  json_object_iter_key(json_object_iter((json_t *)figure)));
    } else if (!known) {
        error_set(error, "the report has no number '%s'; --json shows them all", threshold.key);
    }
    json_decref(blank);
    return known;
}

static bool matches(const char *key, const char *pattern)
{
    return fnmatch(pattern, key, 0) == 0;
}

static bool is_under(const char *key, const char *table, const char *row)
{
    char pattern[sizeof(Threshold)];
    snprintf(pattern, sizeof pattern, "%s.%s.*", table, row);
    return matches(key, pattern);
}

static bool is_assigned(const char *key, const Scenario *scenario)
{
    bool found = false;
    for (int i = 0; i < scenario->brains.count; i++) {
        found |= is_under(key, "by_brain", brain_name((BrainId)scenario->brains.ids[i]));
    }
    for (int i = 0; i < scenario->skills.count; i++) {
        found |= is_under(key, "by_skill", skill_name((SkillId)scenario->skills.ids[i]));
    }
    return found;
}

static bool is_too_short_for_growth(const Scenario *scenario)
{
    const SoakSettings *settings = scenario->settings;
    return (scenario->ticks > 0 && scenario->ticks < (uint64_t)GROWTH_RUN_MIN_S * TICK_HZ) ||
           (!settings->is_virtual && settings->budget_s > 0 &&
            settings->budget_s < GROWTH_RUN_MIN_S);
}

/* Why no run of this scenario has the figure, or NULL. */
static const char *why_unmeasurable(const char *key, const Scenario *scenario)
{
    const SoakSettings *settings = scenario->settings;
    if (settings->merge.count > 0) {
        return NULL; /* The reports will tell. */
    }
    bool is_growth = matches(key, "server_*_growth_percent");
    if (settings->connect && !settings->http &&
        (matches(key, "tick_us.*") || matches(key, "lateness_us.*") || matches(key, "server_*"))) {
        return "with --connect, only the server knows it: add --http";
    }
    if (settings->is_virtual && (matches(key, "lateness_us.*") || matches(key, "bot_frame_ms.*") ||
                                 matches(key, "tick_hz_error_percent"))) {
        return "it needs a real clock, unlike --virtual or --seeds";
    }
    if (is_growth && settings->seeds > 0) {
        return "the runs of a sweep share their memory";
    }
    if (is_growth && is_too_short_for_growth(scenario)) {
        return "it needs a run of six minutes or more";
    }
    if ((matches(key, "by_brain.*") || matches(key, "by_skill.*")) && !is_assigned(key, scenario)) {
        return "no bot has that brain or skill";
    }
    return NULL;
}

static bool check_measurable(const char *text, const Scenario *scenario, Error *error)
{
    Threshold threshold;
    const char *reason =
        parse_threshold(text, &threshold) ? why_unmeasurable(threshold.key, scenario) : NULL;
    return !reason || error_set(error, "%s cannot be measured: %s", threshold.key, reason);
}

static bool check_all(const OptionList *texts, const char *flag, const Scenario *scenario,
                      Error *error)
{
    for (int i = 0; i < texts->count; i++) {
        if (!check_key(texts->items[i], scenario->settings->ramp != NULL, error) ||
            !check_measurable(texts->items[i], scenario, error)) {
            return error_set(error, "--%s: %s", flag, error->text);
        }
    }
    return true;
}

bool thresholds_check(const Scenario *scenario, Error *error)
{
    return check_all(&scenario->settings->maxima, "max", scenario, error) &&
           check_all(&scenario->settings->minima, "min", scenario, error);
}

/* The report shows 0 for percentiles or a ratio of no samples. */
static bool lacks_samples(const char *key, const Results *results)
{
    const Totals *totals = &results->totals;
    uint64_t frames =
        totals->frames_interpolated + totals->frames_extrapolated + totals->frames_frozen;
    return (matches(key, "round_seconds.*") && results->round_ticks.count == 0) ||
           (matches(key, "prediction_error_m.*") && results->prediction_error_um.count == 0) ||
           (matches(key, "bot_frame_ms.*") && results->frame_interval_us.count == 0) ||
           (matches(key, "frames_percent.*") && frames == 0) ||
           (matches(key, "*_bytes_per_client_s") && totals->bots_joined == 0) ||
           (matches(key, "tick_us.*") && results->server.ticks.count == 0) ||
           (matches(key, "lateness_us.*") && results->server.lateness_us.count == 0) ||
           ((matches(key, "tick_*") || matches(key, "lateness_us.*")) && totals->ticks == 0);
}

static void apply(const Threshold *threshold, bool is_floor, const json_t *report, Results *results)
{
    const json_t *figure = report_find(report, threshold->key);
    if (!json_is_number(figure) || lacks_samples(threshold->key, results)) {
        violations_add(&results->violations, THRESHOLD_PREFIX "unmeasured", 0,
                       "%s has a limit of %g, but the run gave nothing to measure it by",
                       threshold->key, threshold->limit);
    } else if (is_floor ? json_number_value(figure) < threshold->limit
                        : json_number_value(figure) > threshold->limit) {
        violations_add(&results->violations, THRESHOLD_PREFIX "exceeded", 0,
                       "%s is %g, %s the limit of %g", threshold->key, json_number_value(figure),
                       is_floor ? "under" : "over", threshold->limit);
    }
}

static void apply_all(const OptionList *texts, bool are_floors, const json_t *report,
                      Results *results)
{
    for (int i = 0; i < texts->count; i++) {
        Threshold threshold;
        if (parse_threshold(texts->items[i], &threshold)) {
            apply(&threshold, are_floors, report, results);
        }
    }
}

void thresholds_apply(const SoakSettings *settings, Results *results)
{
    uint64_t found = results->violations.total;
    json_t *report = report_make(settings, results);
    apply_all(&settings->maxima, false, report, results);
    apply_all(&settings->minima, true, report, results);
    json_decref(report);
    if (results->violations.total > found) {
        results_fail_all_runs(results);
    }
}

void thresholds_keep(OptionList *texts, bool of_capacity)
{
    int kept = 0;
    for (int i = 0; i < texts->count; i++) {
        Threshold threshold;
        if (parse_threshold(texts->items[i], &threshold) &&
            (strcmp(threshold.key, "capacity") == 0) == of_capacity) {
            texts->items[kept++] = texts->items[i];
        }
    }
    texts->count = kept;
}
