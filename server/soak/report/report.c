#include "server/soak/report/report.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "server/soak/report/limit.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"

#define DEED_NAME(NAME, name) #name,
static const char *const deed_names[] = {DEEDS(DEED_NAME)};
static const char *const churn_names[] = {"leaves", "crashes", "stalls", "partitions"};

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

static json_t *spread_json(Spread spread)
{
    return json_pack("{sfsfsf}", "p50", spread.p50, "p99", spread.p99, "max", spread.max);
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
    put(report, "round_seconds", spread_json(spread_of(&results->round_ticks, 1.0 / TICK_HZ)));
    json_object_update_new(report, counts_json(deed_names, totals->deeds, DEED_COUNT));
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
    put(report, "prediction_error_m", spread_json(spread_of(&results->prediction_error_um, 1e-6)));
    double interpolated = (double)totals->frames_interpolated;
    double extrapolated = (double)totals->frames_extrapolated;
    double frozen = (double)totals->frames_frozen;
    double one_percent = (interpolated + extrapolated + frozen) / 100;
    put(report, "frames_percent",
        json_pack("{sfsfsf}", "interpolated", ratio(interpolated, one_percent), "extrapolated",
                  ratio(extrapolated, one_percent), "frozen", ratio(frozen, one_percent)));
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
    const ServerFigures *server = &results->server;
    double tick_hz = ratio((double)results->totals.ticks, results->wall_seconds);
    put(report, "tick_hz", json_real(tick_hz));
    put(report, "tick_hz_error_percent",
        is_virtual ? json_null() : json_real(100 * fabs(tick_hz / TICK_HZ - 1)));
    put(report, "bot_frame_ms",
        is_virtual ? json_null() : spread_json(spread_of(&results->frame_interval_us, 1e-3)));
    put(report, "tick_us", server->known ? spread_json(server->tick_us) : json_null());
    put(report, "lateness_us", server->known ? spread_json(server->lateness_us) : json_null());
    put_memory(report, "server_rss_kib", "server_rss_growth_percent", server->rss);
    put_memory(report, "server_heap_kib", "server_heap_growth_percent", server->heap);
}

static void put_breakdowns(json_t *report, const Totals *totals, bool with_unplayed)
{
    json_t *weapons = json_object();
    for (WeaponId weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        put(weapons, weapon_name(weapon),
            counts_json(&deed_names[DEED_KILLS],
                        (uint64_t[]){totals->kills_by_weapon[weapon],
                                     totals->player_kills_by_weapon[weapon]},
                        2));
    }
    json_t *brains = json_object();
    for (BrainId brain = 0; brain < BRAIN_COUNT; brain++) {
        const uint64_t *deeds = totals->deeds_by_brain[brain];
        if (deeds[DEED_BOTS] > 0 || with_unplayed) {
            put(brains, brain_name(brain), counts_json(deed_names, deeds, DEED_COUNT));
        }
    }
    json_t *skills = json_object();
    for (SkillId skill = 0; skill < SKILL_COUNT; skill++) {
        const uint64_t *deeds = totals->deeds_by_skill[skill];
        if (deeds[DEED_BOTS] > 0 || with_unplayed) {
            put(skills, skill_name(skill), counts_json(deed_names, deeds, DEED_COUNT));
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
static json_t *skipped_json(const Settings *settings, const Results *results)
{
    json_t *skipped = json_array();
    const ServerFigures *server = &results->server;
    note_if(skipped, settings->connect,
            "the world's invariants and memory_grew: only the server knows");
    note_if(skipped, !settings->is_virtual,
            "the audits of fog, vision, scores, entities and queues: they need --virtual");
    note_if(skipped, !settings->connect && server->rss.warm_kib == 0,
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
    note_if(skipped, results->returns_unchecked,
            "bot_out_of_step: stopped while bots were on their way back");
    if (settings->seeds > 0 && results->totals.runs < (uint64_t)settings->seeds) {
        json_array_append_new(skipped, json_sprintf("%d seeds: stopped before their turn",
                                                    settings->seeds - (int)results->totals.runs));
    }
    return skipped;
}

static json_t *repeat_json(const Settings *settings, uint64_t seed, int seeds)
{
    char command[REPEAT_COMMAND_BYTES];
    settings_repeat_command(settings, seed, seeds, command);
    json_t *text = json_string(command);
    if (!text) { /* A file's name need not be UTF-8. */
        text_copy(command, sizeof command, command);
        text = json_string(command);
    }
    return text;
}

static json_t *violations_json(const Settings *settings, const Findings *findings)
{
    json_t *violations = json_array();
    for (int i = 0; i < findings->kept_count; i++) {
        const Finding *finding = &findings->kept[i];
        bool is_of_all = strncmp(finding->invariant, LIMIT_PREFIX, strlen(LIMIT_PREFIX)) == 0;
        int seeds = is_of_all ? settings->seeds : 1;
        json_array_append_new(violations,
                              json_pack("{sssosIssso}", "invariant", finding->invariant, "seed",
                                        seed_json(finding->seed), "tick", (json_int_t)finding->tick,
                                        "detail", finding->detail, "repeat",
                                        repeat_json(settings, finding->seed, seeds)));
    }
    return violations;
}

json_t *report_make(const Settings *settings, const Results *results)
{
    json_t *figures = figures_json(results, settings->is_virtual, false);
    json_t *report = json_object();
    put(report, "ok", json_boolean(results->findings.total == 0));
    put(report, "violations", violations_json(settings, &results->findings));
    put_count(report, "violation_count", results->findings.total);
    put(report, "skipped", skipped_json(settings, results));
    put(report, "stopped_by", json_string(results->stopped_by ? results->stopped_by : "end"));
    put(report, "repeat", repeat_json(settings, settings->seed, settings->seeds));
    put(report, "seed", seed_json(settings->seed));
    put(report, "hash",
        settings->is_virtual ? json_sprintf("%016" PRIx64, results->totals.hash) : json_null());
    json_object_update_new(report, figures);
    return report;
}

json_t *report_blank_figures(void)
{
    Results *blank = results_create(0);
    blank->server = (ServerFigures){.known = true, .rss = {1, 1, 1}, .heap = {1, 1, 1}};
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
