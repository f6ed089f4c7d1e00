#include "server/soak/results.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "shared/base/memory.h"
#include "shared/math/hash.h"
#include "shared/platform/process.h"

const char *const route_names[ROUTE_COUNT] = {"enet", "websocket", "webrtc"};

/* ---- Time series ---- */

bool time_series_is_due(const TimeSeries *series, double game_s)
{
    return game_s >= (double)((uint64_t)(series->count + 1) << series->halvings);
}

void time_series_note_heap(TimeSeries *series, double heap_kib)
{
    if (series->least_heap_kib == 0 || heap_kib < series->least_heap_kib) {
        series->least_heap_kib = heap_kib;
    }
}

void time_series_add(TimeSeries *series, TimeSample sample)
{
    time_series_note_heap(series, sample.heap_kib);
    sample.least_heap_kib = series->least_heap_kib;
    series->least_heap_kib = 0;
    series->samples[series->count++] = sample;
    if (series->count == TIME_SAMPLES_MAX) {
        series->count /= 2;
        series->halvings++;
        for (int i = 0; i < series->count; i++) {
            const TimeSample *pair = &series->samples[2 * i];
            double least_heap_kib = fmin(pair[0].least_heap_kib, pair[1].least_heap_kib);
            series->samples[i] = pair[1];
            series->samples[i].least_heap_kib = least_heap_kib;
        }
    }
}

/* ---- Heat map ---- */

static uint64_t hash_of_map(const Map *map)
{
    return hash_bytes(HASH_START, map->tiles.tiles, (size_t)map->tiles.width * map->tiles.height);
}

static int divide_up(int number, int divisor)
{
    return (number + divisor - 1) / divisor;
}

/* Takes the view's map if it has none yet. */
static void heat_map_adopt_map(HeatMap *heat_map, const View *view)
{
    if (heat_map->cell_tiles > 0) {
        return;
    }
    const TileGrid *tiles = &view->map->tiles;
    int side = divide_up(max_int(tiles->width, tiles->height), HEAT_MAP_SIDE_MAX);
    memcpy(heat_map->map_name, view->map->name, sizeof heat_map->map_name);
    heat_map->map_hash = hash_of_map(view->map);
    heat_map->cell_tiles = side;
    heat_map->width = divide_up(tiles->width, side);
    heat_map->height = divide_up(tiles->height, side);
    for (int y = 0; y < heat_map->height; y++) {
        for (int x = 0; x < heat_map->width; x++) {
            heat_map->cells[y][x].tile =
                (uint8_t)tile_grid_at(tiles, x * side + side / 2, y * side + side / 2);
        }
    }
}

/* A DEATH or a SPOTTED of the viewer. One on any other map is left out. */
static void heat_map_add(HeatMap *heat_map, SeenMap *seen, const View *view, const Event *event)
{
    if (seen->serial != view->map_serial) {
        *seen = (SeenMap){view->map_serial, hash_of_map(view->map)};
    }
    if (heat_map->cell_tiles == 0 || heat_map->map_hash != seen->hash) {
        return;
    }
    bool is_death = event->kind == EVENT_DEATH;
    /* A detection is placed at the creature that made it. */
    Vec2 place = is_death && event->placed ? event->position : pawn_position(&view->own.pawn);
    int x = clamp_int(floor_to_int(place.x) / heat_map->cell_tiles, 0, heat_map->width - 1);
    int y = clamp_int(floor_to_int(place.y) / heat_map->cell_tiles, 0, heat_map->height - 1);
    heat_map->cells[y][x].deaths += is_death;
    heat_map->cells[y][x].detections += !is_death;
}

/* ---- What the bots did ---- */

static void count_kill(Results *results, BotProfile profile, const Event *death)
{
    Totals *totals = &results->totals;
    bool of_player = death->subject.seat != SEAT_NONE;
    if (!of_player && !kind_is_creature(death->subject.kind)) {
        return;
    }
    results_count_stat(results, profile, BOT_STAT_KILLS);
    if (of_player) {
        results_count_stat(results, profile, BOT_STAT_PLAYER_KILLS);
    }
    if (death->weapon >= 0 && death->weapon < WEAPON_COUNT) {
        totals->kills_by_weapon[death->weapon]++;
        totals->player_kills_by_weapon[death->weapon] += of_player;
    }
}

static bool is_winner(const View *view, const Event *round_end)
{
    const PlayerInfo *own = view_player_info(view, view->seat);
    return (own && team_is_shared(own->team, view->round.winning_team)) ||
           ((int)round_end->amount == OUTCOME_WON &&
            (mode_info(view->round.mode)->sides == SIDES_ALL_TOGETHER ||
             round_end->actor.seat == view->seat));
}

static void count_event(Results *results, BotProfile profile, SeenMap *seen, const View *view,
                        const Event *event)
{
    bool is_actor = event->actor.seat == view->seat;
    bool is_subject = event->subject.seat == view->seat;
    if (is_subject && (event->kind == EVENT_DEATH || event->kind == EVENT_SPOTTED)) {
        results_count_stat(results, profile,
                           event->kind == EVENT_DEATH ? BOT_STAT_DEATHS : BOT_STAT_DETECTIONS);
        heat_map_add(&results->heat_map, seen, view, event);
    } else if (is_actor && event->kind == EVENT_DEATH) {
        count_kill(results, profile, event);
    } else if (is_actor && event->kind == EVENT_DELIVERY) {
        results_count_stat(results, profile, BOT_STAT_DELIVERIES);
    } else if (is_actor && event->kind == EVENT_REVIVE) {
        results_count_stat(results, profile, BOT_STAT_REVIVES);
    } else if (event->kind == EVENT_ROUND_END && is_winner(view, event)) {
        results_count_stat(results, profile, BOT_STAT_WINS);
    }
}

void results_count_stat(Results *results, BotProfile profile, BotStat stat)
{
    Totals *totals = &results->totals;
    totals->stats[stat]++;
    totals->stats_by_brain[profile.brain][stat]++;
    totals->stats_by_skill[profile.skill][stat]++;
}

void results_count_view(Results *results, BotProfile profile, SeenMap *seen, const View *view)
{
    for (int i = 0; i < view->event_count; i++) {
        count_event(results, profile, seen, view, &view->events[i]);
    }
    heat_map_adopt_map(&results->heat_map, view);
}

/* ---- Runs and sweeps ---- */

static void merge_totals(Totals *totals, const Totals *run)
{
    uint64_t *sums = (uint64_t *)totals;
    const uint64_t *counts = (const uint64_t *)run;
    for (size_t i = 0; i < sizeof(Totals) / sizeof(uint64_t); i++) {
        sums[i] += counts[i];
    }
}

static void merge_histogram(Histogram *histogram, const Histogram *run)
{
    for (int bucket = 0; bucket < HISTOGRAM_BUCKETS; bucket++) {
        histogram->buckets[bucket] += run->buckets[bucket];
    }
    histogram->count += run->count;
    histogram->sum += run->sum;
    histogram->max = run->max > histogram->max ? run->max : histogram->max;
}

Results *results_create(uint64_t seed)
{
    Results *results = NEW(Results);
    results->violations.seed = seed;
    return results;
}

void results_destroy(Results *results)
{
    json_decref(results->sections);
    json_decref(results->windows);
    json_decref(results->skipped);
    free(results);
}

void results_put_section(Results *results, const char *key, json_t *value)
{
    results->sections = results->sections ? results->sections : json_object();
    json_object_set_new(results->sections, key, value);
}

void results_note_skipped(Results *results, json_t *text)
{
    results->skipped = results->skipped ? results->skipped : json_array();
    for (size_t i = 0; i < json_array_size(results->skipped); i++) {
        if (json_equal(json_array_get(results->skipped, i), text)) {
            json_decref(text);
            return;
        }
    }
    json_array_append_new(results->skipped, text);
}

void results_add_sample(Results *results)
{
    const Totals *totals = &results->totals;
    TimeSample sample = {
        .game_s = (double)totals->ticks / TICK_HZ,

        .rss_kib = results->server.rss.end_kib,
        .heap_kib = results->server.heap.end_kib,
        .bytes_down = (double)totals->bytes_down,
        .bytes_up = (double)totals->bytes_up,
        .client_s = (double)totals->client_us / 1e6,
        .prediction_error_sum_m = (double)results->prediction_error_um.sum / 1e6,
        .predictions = (double)results->prediction_error_um.count,
    };
    time_series_note_heap(&results->series, sample.heap_kib);
    if (time_series_is_due(&results->series, sample.game_s)) {
        Percentiles tick_us = server_tick_us(&results->server);
        sample.tick_p50_us = tick_us.p50;
        sample.tick_p99_us = tick_us.p99;
        Histogram recent = results->server.ticks;
        samples_since(&recent, &results->sampled_ticks);
        results->sampled_ticks = results->server.ticks;
        tick_us = percentiles_of(&recent, results->server.ticks_in_ns ? 1e-3 : 1);
        sample.recent_tick_p50_us = tick_us.p50;
        sample.recent_tick_p99_us = tick_us.p99;
        time_series_add(&results->series, sample);
    }
}

void results_mark_start_memory(Results *results)
{
    ServerMetrics *server = &results->server;
    server->rss.start_kib = server->rss.end_kib;
    server->heap.start_kib = server->heap.end_kib;
}

void results_close_run(Results *results)
{
    results->totals.runs = 1;
    results->totals.failed_runs = results->violations.total > 0;
}

void results_fail_all_runs(Results *results)
{
    results->totals.failed_runs = results->totals.runs;
}

void results_merge(Results *results, const Results *run)
{
    merge_totals(&results->totals, &run->totals);
    merge_histogram(&results->round_ticks, &run->round_ticks);
    merge_histogram(&results->prediction_error_um, &run->prediction_error_um);
    merge_histogram(&results->server.ticks, &run->server.ticks);
    merge_histogram(&results->server.lateness_us, &run->server.lateness_us);
    merge_histogram(&results->frame_interval_us, &run->frame_interval_us);
    violations_merge(&results->violations, &run->violations);
    results->rejoins_unchecked |= run->rejoins_unchecked;
    results->stopped_by = run->stopped_by ? run->stopped_by : results->stopped_by;
    if (run->violations.seed == results->violations.seed) {
        results->series = run->series;
        results->heat_map = run->heat_map;
        results->server.rss.start_kib = run->server.rss.start_kib;
        results->server.heap.start_kib = run->server.heap.start_kib;
    }
}

void results_measure_own_server(Results *results)
{
    size_t bytes = 0;
    uv_resident_set_memory(&bytes);
    results->server.known = true;
    results->server.ticks_in_ns = true;

    results->server.rss.end_kib = (double)bytes / 1024;
    results->server.heap.end_kib = (double)process_heap_bytes() / 1024;
}

Percentiles percentiles_of(const Histogram *histogram, double unit)
{
    return (Percentiles){.p50 = (double)histogram_quantile(histogram, 0.5) * unit,
                         .p99 = (double)histogram_quantile(histogram, 0.99) * unit,
                         .max = (double)histogram->max * unit};
}

Percentiles server_tick_us(const ServerMetrics *server)
{
    return percentiles_of(&server->ticks, server->ticks_in_ns ? 1e-3 : 1);
}

void samples_since(Histogram *now, const Histogram *before)
{
    now->count = 0;
    for (int i = 0; i < HISTOGRAM_BUCKETS; i++) {
        now->buckets[i] -=
            before->buckets[i] < now->buckets[i] ? before->buckets[i] : now->buckets[i];
        now->count += now->buckets[i];
    }
    now->sum -= before->sum < now->sum ? before->sum : now->sum;
    if (now->max <= before->max) {
        now->max = now->count > 0 ? histogram_quantile(now, 1) : 0;
    }
}
