#include "server/soak/report/limit.h"

#include <fnmatch.h>
#include <stdio.h>
#include <string.h>

#include "server/soak/report/growth.h"
#include "server/soak/report/report.h"
#include "shared/base/text.h"

typedef struct {
    char key[96];
    double most;
} Limit;

static bool parse_limit(const char *text, Limit *limit)
{
    size_t key_length = strcspn(text, "=");
    text_clean(limit->key, sizeof limit->key, text, key_length);
    return text[key_length] == '=' && text_to_number(text + key_length + 1, &limit->most);
}

bool limit_check(const char *text, Error *error)
{
    Limit limit;
    if (!parse_limit(text, &limit)) {
        return error_set(error, "expected KEY=NUMBER, as in tick_us.p99=2000, not '%s'", text);
    }
    json_t *blank = report_blank_figures();
    const json_t *figure = report_find(blank, limit.key);
    bool known = json_is_number(figure);
    if (json_is_object(figure)) {
        error_set(error, "'%s' has parts: name one, such as %s.%s", limit.key, limit.key,
                  json_object_iter_key(json_object_iter((json_t *)figure)));
    } else if (!known) {
        error_set(error, "the report has no number '%s'; --json shows them all", limit.key);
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
    char pattern[sizeof(Limit)];
    snprintf(pattern, sizeof pattern, "%s.%s.*", table, row);
    return matches(key, pattern);
}

static bool is_dealt(const char *key, const Plan *plan)
{
    for (int bot = 0; bot < plan_most_bots(plan->settings); bot++) {
        if (is_under(key, "by_brain", brain_name(plan_brain(plan, bot))) ||
            is_under(key, "by_skill", skill_name(plan_skill(plan, bot)))) {
            return true;
        }
    }
    return false;
}

static bool is_too_short_for_growth(const Plan *plan)
{
    const Settings *settings = plan->settings;
    return (plan->ticks > 0 && plan->ticks < (uint64_t)GROWTH_RUN_MIN_S * TICK_HZ) ||
           (!settings->is_virtual && settings->budget_s > 0 &&
            settings->budget_s < GROWTH_RUN_MIN_S);
}

/* Why no run of this plan has the figure, or NULL. */
static const char *find_obstacle(const char *key, const Plan *plan)
{
    const Settings *settings = plan->settings;
    bool is_growth = matches(key, "server_*_growth_percent");
    if (settings->connect &&
        (matches(key, "tick_us.*") || matches(key, "lateness_us.*") || matches(key, "server_*"))) {
        return "with --connect, only the server knows it";
    }
    if (settings->is_virtual && (matches(key, "lateness_us.*") || matches(key, "bot_frame_ms.*") ||
                                 matches(key, "tick_hz_error_percent"))) {
        return "it needs a real clock, unlike --virtual or --seeds";
    }
    if (is_growth && settings->seeds > 0) {
        return "the runs of a sweep share their memory";
    }
    if (is_growth && is_too_short_for_growth(plan)) {
        return "it needs a run of six minutes or more";
    }
    if ((matches(key, "by_brain.*") || matches(key, "by_skill.*")) && !is_dealt(key, plan)) {
        return "no bot is dealt that brain or skill";
    }
    return NULL;
}

bool limit_suits(const char *text, const Plan *plan, Error *error)
{
    Limit limit;
    const char *obstacle = parse_limit(text, &limit) ? find_obstacle(limit.key, plan) : NULL;
    return !obstacle || error_set(error, "%s cannot be measured: %s", limit.key, obstacle);
}

/* The report shows 0 for a spread or a ratio of no samples. */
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
           ((matches(key, "tick_*") || matches(key, "lateness_us.*")) && totals->ticks == 0);
}

static void apply(const Limit *limit, const json_t *report, Results *results)
{
    const json_t *figure = report_find(report, limit->key);
    if (!json_is_number(figure) || lacks_samples(limit->key, results)) {
        findings_add(&results->findings, LIMIT_PREFIX "unmeasured", 0,
                     "%s has a limit of %g, but the run gave nothing to measure it by", limit->key,
                     limit->most);
    } else if (json_number_value(figure) > limit->most) {
        findings_add(&results->findings, LIMIT_PREFIX "exceeded", 0,
                     "%s is %g, over the limit of %g", limit->key, json_number_value(figure),
                     limit->most);
    }
}

void limits_apply(const Settings *settings, Results *results)
{
    uint64_t found = results->findings.total;
    json_t *report = report_make(settings, results);
    for (int i = 0; i < settings->limits.count; i++) {
        Limit limit;
        if (parse_limit(settings->limits.items[i], &limit)) {
            apply(&limit, report, results);
        }
    }
    json_decref(report);
    if (results->findings.total > found) {
        results_fail_all_runs(results);
    }
}
