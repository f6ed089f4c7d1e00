#include "server/match/staging.h"

#include "server/match/ballot.h"
#include "server/match/map_feed.h"
#include "shared/game/map/catalogue.h"
#include "shared/game/map/map_modes.h"
#include "shared/math/hash.h"

static Map *load(Match *match, const char *name, uint64_t seed, Error *error)
{
    const Tuning *tuning =
        match->world != NULL ? world_tuning(match->world) : &match->options.tuning;
    Notes warnings = {0};
    Map *map = programme_load(&match->programme, name, seed, tuning, &warnings, error);
    for (int i = 0; i < warnings.count && map != NULL; i++) {
        CALL_HOOK(match, on_warning, warnings.lines[i]);
    }
    return map;
}

static void start_round(Match *match, const Map *map, ModeId mode)
{
    if (match->world != NULL) {
        world_load(match->world, map, mode);
    } else {
        WorldOptions options = {.seed = match->options.seed,
                                .seat_count = match->seat_count,
                                .first_tick = match->options.first_tick,
                                .tuning = match->options.tuning};
        match->world = world_create(&options, map, mode);
    }
    ballot_close(match);
}

/* Takes the map over, whether or not it can be played. */
static bool start_on_new_map(Match *match, Map *map, Stage stage, uint64_t seed, Error *error)
{
    ModeId mode = stage.has_mode ? stage.mode : map_default_mode(map);
    if (!map_plays_mode(map, mode, error)) {
        map_destroy(map);
        return false;
    }
    start_round(match, map, mode);
    if (match->map != NULL) {
        map_destroy(match->map);
    }
    match->map = map;
    programme_note_loaded(&match->programme, stage.map, seed);
    map_feed_change(match);
    CALL_HOOK(match, on_map, match->world);
    return true;
}

/* The round that the world would start by itself is left to it, so what was spawned by hand stays.
 */
static bool start_next(Match *match, Stage stage, uint64_t seed, Error *error)
{
    if (!programme_is_loaded(&match->programme, stage.map, seed)) {
        Map *map = load(match, stage.map, seed, error);
        return map != NULL && start_on_new_map(match, map, stage, seed, error);
    }
    ModeId mode = stage.has_mode ? stage.mode : map_default_mode(match->map);
    if (!map_plays_mode(match->map, mode, error)) {
        return false;
    }
    if (mode != world_round(match->world)->mode) {
        start_round(match, match->map, mode);
    }
    return true;
}

bool staging_open(Match *match, Error *error)
{
    Stage stage = programme_current(&match->programme);
    Map *map = load(match, stage.map, match->options.seed, error);
    return map != NULL && start_on_new_map(match, map, stage, match->options.seed, error);
}

static void choose_next_round(Match *match)
{
    Stage stage;
    uint64_t seed = match->options.seed;
    int vote = ballot_winner(match);
    BallotChoice winner;
    if (vote == BALLOT_PLAY_AGAIN) {
        stage = (Stage){match_map_name(match), true, world_round(match->world)->mode};
        seed = match->programme.loaded_seed;
    } else if (vote != VOTE_NONE) {
        winner = match->ballot.choices[vote];
        stage = (Stage){winner.map, true, winner.mode};
        bool generated = catalogue_find(winner.map) == NULL;
        seed = generated ? hash_u64(seed, world_tick(match->world)) : seed;
    } else {
        programme_advance(&match->programme);
        stage = programme_current(&match->programme);
    }
    Error error;
    if (!start_next(match, stage, seed, &error)) {
        error_set(&error, "%s; staying on %s", error.text, match_map_name(match));
        CALL_HOOK(match, on_warning, error.text);
    }
    ballot_close(match);
}

void staging_follow_round(Match *match)
{
    Phase phase = world_round(match->world)->phase;
    if (phase == PHASE_RESULTS && match->last_phase != PHASE_RESULTS) {
        match->counters.rounds++;
        ballot_open(match);
    } else if (phase != PHASE_RESULTS && match->ballot.open) {
        ballot_close(match);
    }
    match->last_phase = phase;
    if (world_round_is_over(match->world)) {
        choose_next_round(match);
    }
}

bool match_change_stage(Match *match, const Stage *stage, Error *error)
{
    Map *map = load(match, stage->map, match->options.seed, error);
    if (map == NULL) {
        return false;
    }
    Stage chosen = *stage;
    if (!chosen.has_mode) {
        /* The range and the other modes want different maps, so neither carries over. */
        ModeId present = world_round(match->world)->mode;
        ModeId suited = map_default_mode(map);
        bool goes_on =
            present != MODE_RANGE && suited != MODE_RANGE && map_plays_mode(map, present, error);
        chosen = (Stage){stage->map, true, goes_on ? present : suited};
    }
    if (!start_on_new_map(match, map, chosen, match->options.seed, error)) {
        return false;
    }
    chosen.map = match_map_name(match);
    programme_replace(&match->programme, chosen);
    return true;
}

bool match_change_mode(Match *match, ModeId mode, Error *error)
{
    if (!map_plays_mode(match->map, mode, error)) {
        return false;
    }
    start_round(match, match->map, mode);
    programme_replace(&match->programme, (Stage){match_map_name(match), true, mode});
    return true;
}

void match_restart(Match *match)
{
    start_round(match, match->map, world_round(match->world)->mode);
}

const char *match_map_name(const Match *match)
{
    return match->programme.loaded_name;
}
