#include "server/soak/merge.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "server/io/histogram_json.h"
#include "server/soak/report.h"
#include "shared/base/text.h"
#include "shared/platform/path.h"

/* ---- One report, back into results ---- */

/* Small enough that the sum of a full list of reports cannot overflow. */
#define COUNT_MAX (INT64_C(1) << 54)

typedef struct {
    const json_t *report;
    const char *bad_key; /* One that is missing or malformed, or NULL. */
} Part;

static uint64_t count_in(Part *part, const json_t *object, const char *key)
{
    const json_t *count = report_find(object, key);
    if (!json_is_integer(count) || json_integer_value(count) < 0 ||
        json_integer_value(count) > COUNT_MAX) {
        part->bad_key = key;
    }
    return (uint64_t)json_integer_value(count);
}

static uint64_t count_at(Part *part, const char *key)
{
    return count_in(part, part->report, key);
}

static const json_t *row_of(const Part *part, const char *table, const char *name)
{
    return json_object_get(json_object_get(part->report, table), name);
}

/* A brain or skill that no bot had has no row. */
static void read_row(Part *part, const json_t *row, uint64_t stats[BOT_STAT_COUNT])
{
    for (int i = 0; row && i < BOT_STAT_COUNT; i++) {
        stats[i] = count_in(part, row, stat_names[i]);
    }
}

static void read_totals(Part *part, Totals *totals)
{
    totals->runs = count_at(part, "runs");
    totals->failed_runs = count_at(part, "failed_runs");
    totals->bots_joined = count_at(part, "bots_joined");
    totals->ticks = count_at(part, "ticks");
    totals->rounds = count_at(part, "rounds");
    totals->rounds_won = count_at(part, "rounds_won");
    totals->snapshots_received = count_at(part, "snapshots.received");
    totals->snapshots_lost = count_at(part, "snapshots.lost");
    totals->snapshots_mismatched = count_at(part, "snapshots.mismatched");
    totals->hash = strtoull(report_string(part->report, "hash"), NULL, 16);
#define READ_RAW(name) totals->name = count_at(part, "raw." #name);
    RAW_COUNTS(READ_RAW)
#undef READ_RAW
    read_row(part, part->report, totals->stats);
    for (ChurnKind kind = 0; kind < CHURN_KIND_COUNT; kind++) {
        totals->churn[kind] =
            count_in(part, json_object_get(part->report, "churn"), churn_names[kind]);
    }
    for (BrainId brain = 0; brain < BRAIN_COUNT; brain++) {
        read_row(part, row_of(part, "by_brain", brain_name(brain)), totals->stats_by_brain[brain]);
    }
    for (SkillId skill = 0; skill < SKILL_COUNT; skill++) {
        read_row(part, row_of(part, "by_skill", skill_name(skill)), totals->stats_by_skill[skill]);
    }
    for (Route route = 0; route < ROUTE_COUNT; route++) {
        const json_t *row = row_of(part, "by_transport", route_names[route]);
        totals->bots_by_route[route] = count_in(part, row, "bots");
        totals->snapshots_by_route[route] = count_in(part, row, "snapshots");
    }
    for (WeaponId weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        const json_t *row = row_of(part, "by_weapon", weapon_name(weapon));
        totals->kills_by_weapon[weapon] = count_in(part, row, "kills");
        totals->player_kills_by_weapon[weapon] = count_in(part, row, "player_kills");
    }
}

static void read_histogram(Part *part, const char *key, Histogram *histogram)
{
    if (!histogram_json_read(report_find(part->report, key), histogram)) {
        part->bad_key = key;
    }
}

static void read_violations(Part *part, ViolationLog *log)
{
    const json_t *items = json_object_get(part->report, "violations");
    log->total = count_at(part, "violation_count");
    for (size_t i = 0; i < json_array_size(items) && i < VIOLATIONS_KEPT; i++) {
        const json_t *item = json_array_get(items, i);
        const json_t *seed = json_object_get(item, "seed");
        LoggedViolation *kept = &log->kept[log->kept_count++];
        kept->seed = json_is_string(seed) ? strtoull(json_string_value(seed), NULL, 10)
                                          : (uint64_t)json_integer_value(seed);
        kept->tick = count_in(part, item, "tick");
        text_copy(kept->invariant, sizeof kept->invariant, report_string(item, "invariant"));
        text_copy(kept->detail, sizeof kept->detail, report_string(item, "detail"));
        text_copy(kept->repeat, sizeof kept->repeat, report_string(item, "repeat"));
    }
    if (json_is_true(json_object_get(part->report, "ok")) != (log->total == 0) ||
        (log->total == 0) != (log->kept_count == 0)) {
        part->bad_key = "ok";
    }
}

static void read_part(Part *part, Results *results)
{
    ServerMetrics *server = &results->server;
    read_totals(part, &results->totals);
    read_violations(part, &results->violations);
    read_histogram(part, "raw.round_ticks", &results->round_ticks);
    read_histogram(part, "raw.prediction_error_um", &results->prediction_error_um);
    read_histogram(part, "raw.frame_interval_us", &results->frame_interval_us);
    server->known = json_is_object(json_object_get(part->report, "tick_us"));
    server->ticks_in_ns = report_string(part->report, "hash")[0] != '\0';
    if (server->known) {
        read_histogram(part, server->ticks_in_ns ? "raw.tick_ns" : "raw.tick_us", &server->ticks);
        read_histogram(part, "raw.lateness_us", &server->lateness_us);
    }
    const char *stopped_by = report_string(part->report, "stopped_by");
    results->stopped_by = strcmp(stopped_by, "signal") == 0   ? "signal"
                          : strcmp(stopped_by, "budget") == 0 ? "budget"
                                                              : NULL;
}

/* ---- All of them ---- */

/* The servers are not one, so each figure is the worst of any. Unknown in one, it is unknown. */
static MemoryUse worst_memory(const json_t *reports, const char *key, const char *growth_key)
{
    MemoryUse use = {0};
    double growth_percent = -INFINITY;
    bool knows_growth = true;
    for (size_t i = 0; i < json_array_size(reports); i++) {
        const json_t *report = json_array_get(reports, i);
        const json_t *memory = json_object_get(report, key);
        if (!json_is_object(memory)) {
            return (MemoryUse){0};
        }
        use.start_kib = fmax(use.start_kib, report_number(memory, "start"));
        use.end_kib = fmax(use.end_kib, report_number(memory, "end"));
        knows_growth &= json_is_number(json_object_get(report, growth_key));
        growth_percent = fmax(growth_percent, report_number(report, growth_key));
    }
    use.warm_kib = knows_growth ? use.end_kib / (1 + growth_percent / 100) : 0;
    return use;
}

static int compare_texts(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* The same in whatever order the files are named. */
static json_t *joint_scenario(const json_t *reports)
{
    const char *texts[OPTION_LIST_MAX];
    size_t count = json_array_size(reports);
    for (size_t i = 0; i < count; i++) {
        texts[i] = report_string(json_array_get(reports, i), "scenario");
    }
    qsort(texts, count, sizeof *texts, compare_texts);
    json_t *joint = json_string(texts[0]);
    for (size_t i = 1; i < count; i++) {
        json_t *longer = json_sprintf("%s + %s", json_string_value(joint), texts[i]);
        json_decref(joint);
        joint = longer;
    }
    return joint;
}

static void add_part(Results *results, const Results *part, const json_t *report, bool is_first)
{
    results_merge(results, part);
    results->wall_seconds += report_number(report, "wall_seconds");
    results->server.ticks_in_ns = part->server.ticks_in_ns;
    results->server.known = part->server.known && (is_first || results->server.known);
    results->windows = results->windows ? results->windows : json_array();
    json_array_extend(results->windows, (json_t *)report_find(report, "raw.windows"));
    const json_t *skipped = json_object_get(report, "skipped");
    for (size_t i = 0; i < json_array_size(skipped); i++) {
        if (json_is_string(json_array_get(skipped, i))) {
            results_note_skipped(results, json_incref(json_array_get(skipped, i)));
        }
    }
}

static bool add_file(Results *results, const OptionList *paths, int index, json_t *reports,
                     Error *error)
{
    const char *path = paths->items[index];
    for (int i = 0; i < index; i++) {
        if (path_is_same_file(path, paths->items[i])) {
            return error_set(error, "%s is named twice, and would count twice", path);
        }
    }
    json_t *report = report_load(path, error);
    if (!report) {
        return false;
    }
    json_array_append_new(reports, report);
    Part part = {.report = report};
    Results *own = results_create(0);
    read_part(&part, own);
    bool is_alike = index == 0 || own->server.ticks_in_ns == results->server.ticks_in_ns;
    add_part(results, own, report, index == 0);
    results_destroy(own);
    if (part.bad_key) {
        return error_set(error, "%s: '%s' is missing or wrong", path, part.bad_key);
    }
    return is_alike || error_set(error, "%s and %s: a virtual run and a real one do not add up",
                                 paths->items[0], path);
}

bool merge_reports(SoakSettings *settings, Results *results, Error *error)
{
    json_t *reports = json_array();
    bool merged = true;
    for (int i = 0; merged && i < settings->merge.count; i++) {
        merged = add_file(results, &settings->merge, i, reports, error);
    }
    if (merged) {
        settings->is_virtual = results->server.ticks_in_ns;
        results->server.rss = worst_memory(reports, "server_rss_kib", "server_rss_growth_percent");
        results->server.heap =
            worst_memory(reports, "server_heap_kib", "server_heap_growth_percent");
        results_put_section(results, "seed", json_null());
        results_put_section(results, "scenario", joint_scenario(reports));
    }
    json_decref(reports);
    return merged || error_set(error, "--merge: %s", error->text);
}
