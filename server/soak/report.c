#include "server/soak/report.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "server/io/histogram_json.h"
#include "server/soak/run_windows.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/game/units.h"
#include "shared/math/scalar.h"
#include "shared/platform/file.h"

enum { REPORT_BYTES_MAX = 16 * 1024 * 1024 };

#define BOT_STAT_NAME(NAME, name) #name,
const char *const stat_names[BOT_STAT_COUNT] = {BOT_STATS(BOT_STAT_NAME)};
const char *const churn_names[CHURN_KIND_COUNT] = {"leaves", "crashes", "stalls", "partitions"};

static void put(json_t *object, const char *key, json_t *value)
{
    json_object_set_new(object, key, value);
}

static void put_count(json_t *object, const char *key, uint64_t count)
{
    put(object, key, json_integer((json_int_t)count));
}

static double ratio(double part, double whole)
{
    return whole > 0 ? part / whole : 0;
}

/* JSON's readers cannot be trusted with an integer past 2^63. */
static json_t *seed_json(uint64_t seed)
{
    return seed <= INT64_MAX ? json_integer((json_int_t)seed) : json_sprintf("%" PRIu64, seed);
}

static json_t *percentiles_json(Percentiles percentiles)
{
    return json_pack("{sfsfsf}", "p50", percentiles.p50, "p99", percentiles.p99, "max",
                     percentiles.max);
}

static json_t *counts_json(const char *const *names, const uint64_t *counts, int count)
{
    json_t *object = json_object();
    for (int i = 0; i < count; i++) {
        put_count(object, names[i], counts[i]);
    }
    return object;
}

static void put_play(json_t *report, const Results *results)
{
    const Totals *totals = &results->totals;
    put_count(report, "runs", totals->runs);
    put_count(report, "failed_runs", totals->failed_runs);
    put_count(report, "bots_joined", totals->bots_joined);
    put_count(report, "ticks", totals->ticks);
    put(report, "wall_seconds", json_real(results->wall_seconds));
    put_count(report, "rounds", totals->rounds);
    put_count(report, "rounds_won", totals->rounds_won);
    put(report, "round_seconds",
        percentiles_json(percentiles_of(&results->round_ticks, 1.0 / TICK_HZ)));
    json_object_update_new(report, counts_json(stat_names, totals->stats, BOT_STAT_COUNT));
}

static void put_network(json_t *report, const Results *results)
{
    const Totals *totals = &results->totals;
    put(report, "snapshots",
        counts_json((const char *[]){"received", "mismatched", "lost"},
                    (uint64_t[]){totals->snapshots_received, totals->snapshots_mismatched,
                                 totals->snapshots_lost},
                    3));
    double client_s = (double)totals->client_us / 1e6;
    put(report, "down_bytes_per_client_s", json_real(ratio((double)totals->bytes_down, client_s)));
    put(report, "up_bytes_per_client_s", json_real(ratio((double)totals->bytes_up, client_s)));
    put(report, "prediction_error_m",
        percentiles_json(percentiles_of(&results->prediction_error_um, 1e-6)));
    double interpolated = (double)totals->frames_interpolated;
    double extrapolated = (double)totals->frames_extrapolated;
    double frozen = (double)totals->frames_frozen;
    double one_percent = (interpolated + extrapolated + frozen) / 100;
    put(report, "frames_percent",
        json_pack("{sfsfsf}", "interpolated", ratio(interpolated, one_percent), "extrapolated",
                  ratio(extrapolated, one_percent), "frozen", ratio(frozen, one_percent)));
    json_t *routes = json_object();
    for (Route route = 0; route < ROUTE_COUNT; route++) {
        put(routes, route_names[route],
            counts_json(
                (const char *[]){"bots", "snapshots"},
                (uint64_t[]){totals->bots_by_route[route], totals->snapshots_by_route[route]}, 2));
    }
    put(report, "by_transport", routes);
    put(report, "churn", counts_json(churn_names, totals->churn, CHURN_KIND_COUNT));
}

/* Null where the figure is unknown, which 0 stands for. */
static void put_memory(json_t *report, const char *key, const char *growth_key, MemoryUse use)
{
    put(report, growth_key,
        use.warm_kib > 0 ? json_real(100 * (use.end_kib / use.warm_kib - 1)) : json_null());
    put(report, key,
        use.end_kib > 0 ? json_pack("{sIsI}", "start", (json_int_t)use.start_kib, "end",
                                    (json_int_t)use.end_kib)
                        : json_null());
}

static void put_server(json_t *report, const Results *results, bool is_virtual)
{
    const ServerMetrics *server = &results->server;
    double tick_hz = ratio((double)results->totals.ticks, results->wall_seconds);
    put(report, "tick_hz", json_real(tick_hz));
    put(report, "tick_hz_error_percent",
        is_virtual ? json_null() : json_real(100 * fabs(tick_hz / TICK_HZ - 1)));
    put(report, "bot_frame_ms",
        is_virtual ? json_null()
                   : percentiles_json(percentiles_of(&results->frame_interval_us, 1e-3)));
    put(report, "tick_us", server->known ? percentiles_json(server_tick_us(server)) : json_null());
    put(report, "lateness_us",
        server->known ? percentiles_json(percentiles_of(&server->lateness_us, 1)) : json_null());
    put_memory(report, "server_rss_kib", "server_rss_growth_percent", server->rss);
    put_memory(report, "server_heap_kib", "server_heap_growth_percent", server->heap);
}

static void put_breakdowns(json_t *report, const Totals *totals, bool with_unplayed)
{
    json_t *weapons = json_object();
    for (WeaponId weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        put(weapons, weapon_name(weapon),
            counts_json(&stat_names[BOT_STAT_KILLS],
                        (uint64_t[]){totals->kills_by_weapon[weapon],
                                     totals->player_kills_by_weapon[weapon]},
                        2));
    }
    json_t *brains = json_object();
    for (BrainId brain = 0; brain < BRAIN_COUNT; brain++) {
        const uint64_t *stats = totals->stats_by_brain[brain];
        if (stats[BOT_STAT_BOTS] > 0 || with_unplayed) {
            put(brains, brain_name(brain), counts_json(stat_names, stats, BOT_STAT_COUNT));
        }
    }
    json_t *skills = json_object();
    for (SkillId skill = 0; skill < SKILL_COUNT; skill++) {
        const uint64_t *stats = totals->stats_by_skill[skill];
        if (stats[BOT_STAT_BOTS] > 0 || with_unplayed) {
            put(skills, skill_name(skill), counts_json(stat_names, stats, BOT_STAT_COUNT));
        }
    }
    put(report, "by_weapon", weapons);
    put(report, "by_brain", brains);
    put(report, "by_skill", skills);
}

static json_t *figures_json(const Results *results, bool is_virtual, bool with_unplayed)
{
    json_t *figures = json_object();
    put_play(figures, results);
    put_network(figures, results);
    put_server(figures, results, is_virtual);
    put_breakdowns(figures, &results->totals, with_unplayed);
    return figures;
}

/* What the ratios and percentiles were made from, so that reports can be added up. */
static json_t *raw_json(const Results *results)
{
    const Totals *totals = &results->totals;
    const ServerMetrics *server = &results->server;
    json_t *raw = json_object();
#define PUT_RAW(name) put_count(raw, #name, totals->name);
    RAW_COUNTS(PUT_RAW)
#undef PUT_RAW
    put(raw, "windows",
        results->windows ? json_incref(results->windows) : run_windows_make(&results->series));
    put(raw, "round_ticks", histogram_json_make(&results->round_ticks));
    put(raw, "prediction_error_um", histogram_json_make(&results->prediction_error_um));
    put(raw, "frame_interval_us", histogram_json_make(&results->frame_interval_us));
    if (server->known) {
        put(raw, server->ticks_in_ns ? "tick_ns" : "tick_us", histogram_json_make(&server->ticks));
        put(raw, "lateness_us", histogram_json_make(&server->lateness_us));
    }
    return raw;
}

static bool has_churned(const Totals *totals)
{
    for (int kind = 0; kind < CHURN_KIND_COUNT; kind++) {
        if (totals->churn[kind] > 0) {
            return true;
        }
    }
    return false;
}

static void note_if(json_t *notes, bool holds, const char *text)
{
    if (holds) {
        json_array_append_new(notes, json_string(text));
    }
}

/* Every check that could not be made. */
static json_t *skipped_json(const SoakSettings *settings, const Results *results)
{
    json_t *skipped = results->skipped ? json_copy(results->skipped) : json_array();
    if (settings->merge.count > 0) {
        return skipped;
    }
    const ServerMetrics *server = &results->server;
    bool is_blind = settings->connect && !settings->http;
    note_if(skipped, is_blind, "the world's invariants and memory_grew: only the server knows");
    note_if(skipped, settings->http && !server->checks_invariants,
            "the world's invariants: the server runs without --check-invariants");
    note_if(skipped, !settings->is_virtual,
            "the audits of fog, vision, scores, entities and queues: they need --virtual");
    note_if(skipped, !is_blind && server->rss.warm_kib == 0,
            "memory_grew: it needs a single run of six minutes or more");
    note_if(skipped, server->rss.warm_kib > 0 && server->heap.warm_kib == 0,
            "memory_grew, for the heap: this C library does not tell its size");
    note_if(skipped,
            settings->is_virtual && settings->latency_ms + fmax(settings->jitter_ms, 0) > 1000,
            "the audits of snapshots that took over a second to arrive");
    note_if(skipped, settings->think_every > 1, "bot_stuck: the bots steer too seldom");
    note_if(skipped, histogram_quantile(&results->frame_interval_us, 0.5) > 2000000 / TICK_HZ,
            "the full load: short of CPU, the bots had under half their frames. Try --think-every");
    note_if(skipped, settings->churn && !has_churned(&results->totals),
            "--churn: the run ended before any bot's turn");
    note_if(skipped,
            results->totals.bots_by_route[ROUTE_WEBRTC] > 0 &&
                results->totals.snapshots_by_route[ROUTE_WEBRTC] == 0,
            "WebRTC: no data channel opened in time, so its bots used the WebSocket");
    note_if(skipped, settings->is_virtual && command_line_uses_web(settings),
            "a run that repeats, and queue_unbounded for browsers: they use real sockets");
    note_if(skipped, results->rejoins_unchecked,
            "bot_out_of_step: stopped while bots were on their way back");
    if (settings->seeds > 0 && results->totals.runs < (uint64_t)settings->seeds) {
        json_array_append_new(skipped, json_sprintf("%d seeds: stopped before their turn",
                                                    settings->seeds - (int)results->totals.runs));
    }
    return skipped;
}

static json_t *command_json(char command[REPEAT_COMMAND_BYTES])
{
    json_t *text = json_string(command);
    if (!text) { /* A file's name need not be UTF-8. */
        text_copy(command, REPEAT_COMMAND_BYTES, command);
        text = json_string(command);
    }
    return text;
}

json_t *report_repeat(const SoakSettings *settings, uint64_t seed, int seeds)
{
    char command[REPEAT_COMMAND_BYTES];
    command_line_to_repeat(settings, seed, seeds, command);
    return command_json(command);
}

json_t *report_scenario(const SoakSettings *settings)
{
    char flags[REPEAT_COMMAND_BYTES];
    command_line_to_scenario(settings, flags);
    return command_json(flags);
}

static json_t *violations_json(const SoakSettings *settings, const ViolationLog *log)
{
    json_t *violations = json_array();
    for (int i = 0; i < log->kept_count; i++) {
        const LoggedViolation *violation = &log->kept[i];
        bool is_of_all =
            strncmp(violation->invariant, THRESHOLD_PREFIX, strlen(THRESHOLD_PREFIX)) == 0;
        int seeds = is_of_all ? settings->seeds : 1;
        json_array_append_new(
            violations,
            json_pack("{sssosIssso}", "invariant", violation->invariant, "seed",
                      seed_json(violation->seed), "tick", (json_int_t)violation->tick, "detail",
                      violation->detail, "repeat",
                      violation->repeat[0] ? json_string(violation->repeat)
                                           : report_repeat(settings, violation->seed, seeds)));
    }
    return violations;
}

json_t *report_make(const SoakSettings *settings, const Results *results)
{
    json_t *figures = figures_json(results, settings->is_virtual, false);
    json_t *report = json_object();
    put(report, "ok", json_boolean(results->violations.total == 0));
    put(report, "violations", violations_json(settings, &results->violations));
    put_count(report, "violation_count", results->violations.total);
    put(report, "skipped", skipped_json(settings, results));
    put(report, "stopped_by", json_string(results->stopped_by ? results->stopped_by : "end"));
    put(report, "repeat", report_repeat(settings, settings->seed, settings->seeds));
    put(report, "seed", seed_json(settings->seed));
    put(report, "hash",
        settings->is_virtual ? json_sprintf("%016" PRIx64, results->totals.hash) : json_null());
    json_object_update_new(report, figures);
    put(report, "scenario", report_scenario(settings));
    put(report, "raw", raw_json(results));
    if (results->sections) {
        json_object_update(report, results->sections);
    }
    return report;
}

json_t *report_load(const char *path, Error *error)
{
    FileData text;
    if (!file_read(path, REPORT_BYTES_MAX, &text, error)) {
        return NULL;
    }
    json_error_t cause;
    json_t *report = json_loadb(text.bytes, text.size, 0, &cause);
    free(text.bytes);
    if (!report) {
        error_set(error, "%s:%d:%d: %s", path, cause.line, cause.column, cause.text);
    } else if (!json_is_object(report_find(report, "raw")) ||
               !report_string(report, "scenario")[0]) {
        error_set(error, "%s: not the --json report of a soak of this version", path);
    } else if (report_find(report, "steps")) {
        error_set(error, "%s: the report of a ramp is not that of one load", path);
    } else {
        return report;
    }
    json_decref(report);
    return NULL;
}

json_t *report_blank_figures(void)
{
    Results *blank = results_create(0);
    blank->server = (ServerMetrics){.known = true, .rss = {1, 1, 1}, .heap = {1, 1, 1}};
    json_t *figures = figures_json(blank, false, true);
    free(blank);
    return figures;
}

const json_t *report_find(const json_t *report, const char *path)
{
    size_t length = strcspn(path, ".");
    while (path[length] == '.') {
        report = json_object_getn(report, path, length);
        path += length + 1;
        length = strcspn(path, ".");
    }
    return json_object_get(report, path);
}

double report_number(const json_t *report, const char *path)
{
    return json_number_value(report_find(report, path));
}

const char *report_string(const json_t *report, const char *path)
{
    const char *text = json_string_value(report_find(report, path));
    return text ? text : "";
}

char *report_text(const json_t *report)
{
    size_t flags = JSON_COMPACT | JSON_REAL_PRECISION(8);
    size_t size = json_dumpb(report, NULL, 0, flags);
    char *text = memory_alloc(size + 2, 1);
    text[json_dumpb(report, text, size, flags)] = '\n';
    return text;
}
