/* What a run, or a sweep of runs, has measured. */
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

#include "server/soak/violations.h"
#include "shared/bot/bot.h"
#include "shared/game/view.h"
#include "shared/platform/histogram.h"

enum { TIME_SAMPLES_MAX = 240 };

/* Each is of the run so far, so that halving the series loses nothing but detail. */
typedef struct {
    double game_s;
    double tick_p50_us;
    double tick_p99_us;
    double recent_tick_p50_us; /* These two are since the sample before, and 0 with no tick. */
    double recent_tick_p99_us;
    double rss_kib;
    double heap_kib;
    double least_heap_kib; /* Since the sample before. Filled in by time_series_add. */
    double bytes_down;
    double bytes_up;
    double client_s;
    double prediction_error_sum_m;
    double predictions;
} TimeSample;

/* In fixed memory: a full one drops every other sample. All zero is an empty one. */
typedef struct {
    TimeSample samples[TIME_SAMPLES_MAX];
    int count;
    int halvings;
    double least_heap_kib; /* Since the last sample, or 0. */
} TimeSeries;

/* Once a second at first, and half as often after each halving. */
bool time_series_is_due(const TimeSeries *series, double game_s);

/* Between samples, so that a long run still knows how low the heap went. */
void time_series_note_heap(TimeSeries *series, double heap_kib);

void time_series_add(TimeSeries *series, TimeSample sample);

enum { HEAT_MAP_SIDE_MAX = 128 };

typedef struct {
    uint8_t tile; /* The Tile at its middle. */
    uint32_t deaths;
    uint32_t detections;
} HeatMapCell;

/* Where bots died and were detected on the first map of a run. All zero until a map is seen. */
typedef struct {
    char map_name[MAP_NAME_BYTES];
    uint64_t map_hash;
    int cell_tiles; /* To a side. */
    int width;
    int height;
    HeatMapCell cells[HEAT_MAP_SIDE_MAX][HEAT_MAP_SIDE_MAX]; /* By row. */
} HeatMap;

/* What some bots did. Each is also a key of the report. */
#define BOT_STATS(ROW)              \
    ROW(BOTS, bots)                 \
    ROW(KILLS, kills)               \
    ROW(PLAYER_KILLS, player_kills) \
    ROW(DEATHS, deaths)             \
    ROW(DETECTIONS, detections)     \
    ROW(DELIVERIES, deliveries)     \
    ROW(REVIVES, revives)           \
    ROW(WINS, wins)

#define BOT_STAT_ENUMERATOR(NAME, name) BOT_STAT_##NAME,
typedef enum { BOT_STATS(BOT_STAT_ENUMERATOR) BOT_STAT_COUNT } BotStat;
#undef BOT_STAT_ENUMERATOR

typedef struct {
    BrainId brain;
    SkillId skill;
} BotProfile;

typedef enum { CHURN_LEAVE, CHURN_CRASH, CHURN_STALL, CHURN_PARTITION, CHURN_KIND_COUNT } ChurnKind;

typedef enum { ROUTE_ENET, ROUTE_WEBSOCKET, ROUTE_WEBRTC, ROUTE_COUNT } Route;

/* As --transport and a transport's PeerInfo have them. */
extern const char *const route_names[ROUTE_COUNT];

/* Nothing but counts that add up from run to run. */
typedef struct {
    uint64_t runs;
    uint64_t failed_runs;
    uint64_t bots_joined;
    uint64_t ticks;
    uint64_t rounds;
    uint64_t rounds_won;
    uint64_t stats[BOT_STAT_COUNT];
    uint64_t stats_by_brain[BRAIN_COUNT][BOT_STAT_COUNT];
    uint64_t stats_by_skill[SKILL_COUNT][BOT_STAT_COUNT];
    uint64_t kills_by_weapon[WEAPON_COUNT];
    uint64_t player_kills_by_weapon[WEAPON_COUNT];
    uint64_t snapshots_received;
    uint64_t snapshots_lost;
    uint64_t snapshots_mismatched;
    uint64_t bots_by_route[ROUTE_COUNT]; /* As dealt out. */
    uint64_t
        snapshots_by_route[ROUTE_COUNT]; /* As they came, for WebRTC starts on the WebSocket. */
    uint64_t frames_interpolated;
    uint64_t frames_extrapolated;
    uint64_t frames_frozen;
    uint64_t bytes_down;
    uint64_t bytes_up;
    uint64_t client_us; /* How long the bots were connected, summed. */
    uint64_t churn[CHURN_KIND_COUNT];
    uint64_t hash;
} Totals;

typedef struct {
    double p50;
    double p99;
    double max;
} Percentiles;

/* Each is 0 while it is unknown. */
typedef struct {
    double start_kib; /* Once the bots have joined. */
    double warm_kib;  /* After five minutes of play, in a run of six or more. */
    double end_kib;
} MemoryUse;

typedef struct {
    bool known;
    bool checks_invariants;
    Histogram ticks;
    bool ticks_in_ns; /* Of a server in this process. Another tells microseconds. */
    Histogram lateness_us;
    MemoryUse rss;
    MemoryUse heap;
} ServerMetrics;

typedef struct {
    Totals totals;
    Histogram round_ticks;
    Histogram prediction_error_um;
    Histogram frame_interval_us; /* Of the bots, in real time. */
    ServerMetrics server;
    ViolationLog violations;
    double wall_seconds;
    const char *stopped_by; /* NULL if it ran to its end. */
    bool rejoins_unchecked; /* It was stopped while bots were rejoining or fetching a new map. */
    /* A sweep keeps these of its first run. */
    TimeSeries series;
    Histogram sampled_ticks; /* The server's, at the last sample. */
    HeatMap heat_map;
    json_t *windows;  /* Of merged reports, which have no series. Otherwise NULL. */
    json_t *sections; /* Keys that the report gains, such as a ramp's steps. May be NULL. */
    json_t *skipped;  /* Likewise, more for its list of checks that were not made. */
} Results;

Results *results_create(uint64_t seed);
void results_destroy(Results *results);

/* These take over the value. */
void results_put_section(Results *results, const char *key, json_t *value);
void results_note_skipped(Results *results, json_t *text);

void results_count_stat(Results *results, BotProfile profile, BotStat stat);

/* The hash of one session's map, so that it is worked out once. All zero is none. */
typedef struct {
    int serial;
    uint64_t hash;
} SeenMap;

/* Counts what a bot did from the events in its own view, so that the counts mean the same whether
 * the server is in this process, a child or another machine. */
void results_count_view(Results *results, BotProfile profile, SeenMap *seen, const View *view);

/* Call as a run goes on, with the server's figures fresh. */
void results_add_sample(Results *results);

/* Takes the server's memory as it is now for its memory at the start. */
void results_mark_start_memory(Results *results);

/* Counts the run that these are the results of. */
void results_close_run(Results *results);

/* For a violation that belongs to no one run, such as a limit on their totals. */
void results_fail_all_runs(Results *results);

void results_merge(Results *results, const Results *run);

/* Fills in the server's memory, for runs in this process. */
void results_measure_own_server(Results *results);

Percentiles percentiles_of(const Histogram *histogram, double unit);

/* What was added to `now` since it was `before`. Its maximum is then as exact as a percentile. */
void samples_since(Histogram *now, const Histogram *before);

Percentiles server_tick_us(const ServerMetrics *server);
