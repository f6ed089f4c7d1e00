/* What a run, or a sweep of runs, has measured. */
#pragma once

#include "server/soak/report/findings.h"
#include "server/soak/report/plot.h"
#include "server/soak/report/series.h"
#include "shared/bot/bot.h"
#include "shared/platform/histogram.h"

/* What some bots did. Each is also a key of the report. */
#define DEEDS(ROW)                  \
    ROW(BOTS, bots)                 \
    ROW(KILLS, kills)               \
    ROW(PLAYER_KILLS, player_kills) \
    ROW(DEATHS, deaths)             \
    ROW(DETECTIONS, detections)     \
    ROW(DELIVERIES, deliveries)     \
    ROW(REVIVES, revives)           \
    ROW(WINS, wins)

#define DEED_ENUMERATOR(NAME, name) DEED_##NAME,
typedef enum { DEEDS(DEED_ENUMERATOR) DEED_COUNT } Deed;
#undef DEED_ENUMERATOR

typedef enum { CHURN_LEAVE, CHURN_CRASH, CHURN_STALL, CHURN_PARTITION, CHURN_KIND_COUNT } ChurnKind;

/* Nothing but counts that add up from run to run. */
typedef struct {
    uint64_t runs;
    uint64_t failed_runs;
    uint64_t bots_joined;
    uint64_t ticks;
    uint64_t rounds;
    uint64_t rounds_won;
    uint64_t deeds[DEED_COUNT];
    uint64_t deeds_by_brain[BRAIN_COUNT][DEED_COUNT];
    uint64_t deeds_by_skill[SKILL_COUNT][DEED_COUNT];
    uint64_t kills_by_weapon[WEAPON_COUNT];
    uint64_t player_kills_by_weapon[WEAPON_COUNT];
    uint64_t snapshots_received;
    uint64_t snapshots_lost;
    uint64_t snapshots_mismatched;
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
} Spread;

/* Each is 0 while it is unknown. */
typedef struct {
    double start_kib; /* Once the bots have joined. */
    double warm_kib;  /* After five minutes of play, in a run of six or more. */
    double end_kib;
} MemoryUse;

typedef struct {
    bool known;
    Spread tick_us;
    Spread lateness_us;
    MemoryUse rss;
    MemoryUse heap;
} ServerFigures;

typedef struct {
    Totals totals;
    Histogram round_ticks;
    Histogram prediction_error_um;
    Histogram tick_ns;           /* Of a server in this process. */
    Histogram frame_interval_us; /* Of the bots, in real time. */
    ServerFigures server;
    Findings findings;
    double wall_seconds;
    const char *stopped_by; /* NULL if it ran to its end. */
    bool returns_unchecked; /* It was stopped while bots were rejoining or fetching a new map. */
    /* A sweep keeps these of its first run. */
    Series series;
    Plot plot;
} Results;

Results *results_create(uint64_t seed);

/* Call as a run goes on, with the server's figures fresh. */
void results_add_sample(Results *results);

/* Takes the server's memory as it is now for its memory at the start. */
void results_mark_start_memory(Results *results);

/* For a run that has the server's memory to itself. */
void results_check_memory(Results *results);

/* Counts the run that these are the results of. */
void results_close_run(Results *results);

/* For a violation that belongs to no one run, such as a limit on their totals. */
void results_fail_all_runs(Results *results);

void results_merge(Results *results, const Results *run);

/* Fills in the server's figures for runs in this process, from `tick_ns` and its memory now. */
void results_measure_own_server(Results *results);

Spread spread_of(const Histogram *histogram, double unit);
