#include "server/match/map_rotation.h"

#include <stdlib.h>
#include <string.h>

#include "server/maps/map_check.h"
#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "shared/game/map/catalogue.h"
#include "shared/math/hash.h"
#include "shared/sim/roster.h"

/* A RoundSetup that owns its text. */
typedef struct {
    char *map;
    bool has_mode;
    ModeId mode;
} Entry;

typedef enum {
    MODE_NAMED,
    MODE_TO_SUIT_MAP,
    MODE_GOES_ON_IF_IT_SUITS,
} ModeChoice;

/* One change of map or mode. The worker sees nothing else, so it may outlive the rotation. */
typedef struct {
    MatchJob job;
    MapRotation *rotation; /* NULL once cancelled. */
    MatchWorker worker;
    Completion completion;
    char *name;
    char *wall_layer;
    MapOptions options;
    ModeChoice mode_choice;
    ModeId mode;
    int seat_count;
    bool becomes_hosts_mode;

    LoadedMap *map; /* Set from the start if the map stays. */
    Level *level;   /* NULL after a failure. */
    Notes warnings;
    Error error;
} Change;

struct MapRotation {
    Entry entries[MATCH_ROTATION_MAX];
    int count;
    int position;
    bool plays_campaign;
    Campaign campaign;
    char *wall_layer;
    int enemies;
    uint64_t seed;
    bool allow_votes;
    bool has_host;
    MatchHooks hooks;
    MatchWorker worker;
    MapListener listener;

    World *world;
    LoadedMap *map;
    MapVote vote;
    Phase last_phase;
    uint64_t rounds_finished;
    bool has_chosen_next; /* For the results that are being shown. */
    Change *change;
};

static ModeId choose_mode(const Change *change)
{
    const Map *map = change->map->map;
    const ModeId suited = map_default_mode(map);
    if (change->mode_choice != MODE_GOES_ON_IF_IT_SUITS) {
        return change->mode_choice == MODE_NAMED ? change->mode : suited;
    }
    /* The range and the other modes want different maps, so neither carries over. */
    Error unsuited;
    const bool goes_on = change->mode != MODE_RANGE && suited != MODE_RANGE &&
                         map_plays_mode(map, change->mode, &unsuited);
    return goes_on ? change->mode : suited;
}

static bool load(Change *change)
{
    if (change->map == NULL) {
        change->map =
            loaded_map_create(change->name, &change->options, &change->warnings, &change->error);
    }
    if (change->map == NULL) {
        return false;
    }
    change->mode = choose_mode(change);
    return map_plays_mode(change->map->map, change->mode, &change->error);
}

static void prepare(MatchJob *job)
{
    Change *change = (Change *)job;
    if (load(change)) {
        change->level = level_create(change->map->map, change->seat_count);
    }
}

static void destroy_change(Change *change)
{
    level_destroy(change->level);
    loaded_map_assign(&change->map, NULL);
    free(change->wall_layer);
    free(change->name);
    free(change);
}

static void report_warnings(const MapRotation *rotation, const Change *change)
{
    for (int i = 0; i < change->warnings.count; i++) {
        CALL_HOOK(&rotation->hooks, on_warning, change->warnings.lines[i]);
    }
}

static void start_round(MapRotation *rotation, Change *change)
{
    report_warnings(rotation, change);
    report_round_cut_short(&rotation->hooks, rotation->world);
    world_swap_level(rotation->world, change->level, change->mode);
    map_vote_close(&rotation->vote);
    if (change->becomes_hosts_mode) {
        rotation->entries[0].has_mode = true;
        rotation->entries[0].mode = change->mode;
    }
    if (change->map != rotation->map) {
        LoadedMap *left = rotation->map;
        rotation->map = change->map;
        change->map = left; /* Its level refers to it. */
        rotation->listener.on_map_change(rotation->listener.context);
        CALL_HOOK(&rotation->hooks, on_map, rotation->world, &rotation->map->stored);
    }
}

static void complete(Completion completion, const Error *failure)
{
    if (completion.call != NULL) {
        completion.call(completion.context, failure);
    }
}

static void destroy_left_level(MatchJob *job)
{
    Change *change = (Change *)job;
    level_destroy(change->level);
    change->level = NULL;
}

static void finish_destroying(MatchJob *job)
{
    destroy_change((Change *)job);
}

static void submit(Change *change)
{
    if (change->worker.submit != NULL) {
        change->worker.submit(change->worker.context, &change->job);
    } else {
        change->job.work(&change->job);
        change->job.finish(&change->job);
    }
}

static void finish(MatchJob *job)
{
    Change *change = (Change *)job;
    if (change->rotation != NULL) {
        const bool prepared = change->level != NULL;
        change->rotation->change = NULL;
        if (prepared) {
            start_round(change->rotation, change);
        }
        complete(change->completion, prepared ? NULL : &change->error);
    }
    change->job = (MatchJob){destroy_left_level, finish_destroying};
    submit(change);
}

static Change *create_change(MapRotation *rotation, RoundSetup setup, uint64_t seed,
                             const Tuning *tuning)
{
    Change *change = NEW(Change);
    change->job = (MatchJob){prepare, finish};
    change->rotation = rotation;
    change->name = memory_copy_text(setup.map);
    change->wall_layer = memory_copy_text(rotation->wall_layer);
    change->options = map_options_defaults();
    change->options.seed = seed;
    change->options.wall_layer = change->wall_layer;
    change->options.tuning = *tuning;
    /* The host counted creatures for their own map, not for one that a vote brings. */
    change->options.enemies = seed == rotation->seed ? rotation->enemies : MAP_ENEMIES_TO_SUIT;
    change->mode_choice = setup.has_mode ? MODE_NAMED : MODE_TO_SUIT_MAP;
    change->mode = setup.mode;
    return change;
}

static Change *change_on_this_map(MapRotation *rotation, ModeId mode)
{
    Change *change = create_change(rotation, (RoundSetup){rotation->map->name, true, mode},
                                   rotation->map->seed, world_tuning(rotation->world));
    loaded_map_assign(&change->map, rotation->map);
    return change;
}

void map_rotation_cancel(MapRotation *rotation, const char *reason)
{
    Change *change = rotation->change;
    if (change != NULL) {
        rotation->change = NULL;
        change->rotation = NULL;
        Error failure;
        error_set(&failure, "%s", reason);
        complete(change->completion, &failure);
    }
}

static void begin(MapRotation *rotation, Change *change, Completion completion, bool may_wait)
{
    map_rotation_cancel(rotation, "another round was chosen meanwhile");
    change->completion = completion;
    change->seat_count = world_seat_count(rotation->world);
    rotation->change = change;
    change->worker = may_wait ? rotation->worker : (MatchWorker){0};
    submit(change);
}

static RoundSetup current_stage(const MapRotation *rotation)
{
    if (rotation->plays_campaign) {
        return (RoundSetup){campaign_next(&rotation->campaign), true, MODE_HEIST};
    }
    const Entry *entry = &rotation->entries[rotation->position];
    return (RoundSetup){entry->map, entry->has_mode, entry->mode};
}

static bool open_world(MapRotation *rotation, const MatchOptions *options, int seat_count,
                       Error *error)
{
    Change *first =
        create_change(rotation, current_stage(rotation), options->seed, &options->tuning);
    if (load(first)) {
        report_warnings(rotation, first);
        loaded_map_assign(&rotation->map, first->map);
        const WorldOptions world_options = {.seed = options->seed,
                                            .seat_count = seat_count,
                                            .first_tick = options->first_tick,
                                            .tuning = options->tuning,
                                            .lobby = options->lobby};
        rotation->world = world_create(&world_options, first->map->map, first->mode);
        CALL_HOOK(&rotation->hooks, on_map, rotation->world, &rotation->map->stored);
    } else {
        *error = first->error;
    }
    destroy_change(first);
    return rotation->world != NULL;
}

MapRotation *map_rotation_create(const MatchOptions *options, int seat_count, MapListener listener,
                                 Error *error)
{

    MapRotation *rotation = NEW(MapRotation);
    map_rotation_replace(rotation, options->rotation, options->rotation_count);
    rotation->position = 0;
    rotation->wall_layer = memory_copy_text(options->wall_layer != NULL ? options->wall_layer : "");
    rotation->plays_campaign = options->plays_campaign;
    rotation->campaign = options->campaign;
    rotation->enemies = options->enemies;
    rotation->seed = options->seed;
    rotation->allow_votes = options->allow_votes;
    rotation->has_host = options->has_host;
    rotation->hooks = options->hooks;
    rotation->worker = options->worker;
    rotation->listener = listener;
    if (!open_world(rotation, options, seat_count, error)) {
        map_rotation_destroy(rotation);
        return NULL;
    }
    return rotation;
}

void map_rotation_destroy(MapRotation *rotation)
{
    if (rotation == NULL) {
        return;
    }
    map_rotation_cancel(rotation, "the match has ended");
    world_destroy(rotation->world);
    loaded_map_assign(&rotation->map, NULL);
    for (int i = 0; i < rotation->count; i++) {
        free(rotation->entries[i].map);
    }
    free(rotation->wall_layer);
    free(rotation);
}

World *map_rotation_world(const MapRotation *rotation)
{
    return rotation->world;
}

LoadedMap *map_rotation_map(const MapRotation *rotation)
{
    return rotation->map;
}

MapVote *map_rotation_vote(MapRotation *rotation)
{
    return &rotation->vote;
}

uint64_t map_rotation_rounds_finished(const MapRotation *rotation)
{
    return rotation->rounds_finished;
}

static void note_next_round(void *context, const Error *failure)
{
    MapRotation *rotation = context;
    if (failure != NULL) {
        Error warning;
        error_set(&warning, "%s; staying on %s", failure->text, rotation->map->name);
        CALL_HOOK(&rotation->hooks, on_warning, warning.text);
    }
}

/* NULL for the round that the world starts by itself, in which what was spawned by hand stays. */
static Change *plan_next_round(MapRotation *rotation)
{
    const World *world = rotation->world;
    const int winner = map_vote_winner(&rotation->vote);
    if (winner == BALLOT_PLAY_AGAIN ||
        (round_is_first_half(world_round(world)) && world_round(world)->phase == PHASE_RESULTS)) {
        return NULL;
    }
    RoundSetup setup;
    uint64_t seed = rotation->seed;
    if (winner != VOTE_NONE) {
        const BallotChoice *choice = &rotation->vote.ballot.choices[winner];
        setup = (RoundSetup){choice->map, true, choice->mode};
        seed = catalogue_find(choice->map) == NULL ? hash_u64(seed, world_tick(world)) : seed;
    } else {
        rotation->position = (rotation->position + 1) % rotation->count;
        setup = current_stage(rotation);
    }
    if (strcmp(setup.map, rotation->map->name) != 0 || seed != rotation->map->seed) {
        return create_change(rotation, setup, seed, world_tuning(world));
    }
    const ModeId mode = setup.has_mode ? setup.mode : map_default_mode(rotation->map->map);
    return mode != world_round(world)->mode ? change_on_this_map(rotation, mode) : NULL;
}

static void open_vote(MapRotation *rotation)
{
    const Campaign *campaign = &rotation->campaign;
    map_vote_open(&rotation->vote, rotation->world, rotation->seed);
    if (rotation->plays_campaign) {
        map_vote_offer(&rotation->vote, 1, campaign_next(campaign), MODE_HEIST);
        map_vote_offer(&rotation->vote, 2, campaign_earlier(campaign, rotation->map->name),
                       MODE_HEIST);
    }
}

/* With no host to choose, a majority of the people in the lobby moves it to another map. */
static void follow_lobby_vote(MapRotation *rotation, bool may_wait)
{
    MapVote *vote = &rotation->vote;
    if (rotation->has_host || !rotation->allow_votes || rotation->change != NULL) {
        if (vote->ballot.open) {
            map_vote_close(vote);
        }
        return;
    }
    if (!vote->ballot.open) {
        open_vote(rotation);
    }
    const int winner = map_vote_winner(vote);
    if (winner > BALLOT_PLAY_AGAIN &&
        2 * vote->ballot.choices[winner].votes > world_people_present(rotation->world)) {
        Change *next = plan_next_round(rotation);
        map_vote_close(vote);
        if (next != NULL) {
            begin(rotation, next, (Completion){rotation, note_next_round}, may_wait);
        }
    }
}

void map_rotation_follow(MapRotation *rotation, bool may_wait)
{
    World *world = rotation->world;
    const Phase phase = world_round(world)->phase;
    if (phase != rotation->last_phase) {
        map_vote_close(&rotation->vote);
    }
    if (phase == PHASE_RESULTS && rotation->last_phase != PHASE_RESULTS) {
        rotation->rounds_finished++;
        rotation->has_chosen_next = false;
        if (rotation->plays_campaign &&
            campaign_record(&rotation->campaign, rotation->map->name, world_round(world))) {
            CALL_HOOK(&rotation->hooks, on_campaign, &rotation->campaign);
        }
        if (rotation->allow_votes && !round_is_first_half(world_round(world))) {
            open_vote(rotation);
        }
    } else if (phase == PHASE_LOBBY) {
        follow_lobby_vote(rotation, may_wait);
    }
    rotation->last_phase = phase;

    if (world_round_is_over(world) && rotation->change == NULL && !rotation->has_chosen_next) {
        rotation->has_chosen_next = true;
        Change *next = plan_next_round(rotation);
        map_vote_close(&rotation->vote);
        if (next != NULL) {
            begin(rotation, next, (Completion){rotation, note_next_round}, may_wait);
        }
    }
    /* Or the world would start a round on the map that it is about to leave. */
    if (world_round_is_over(world) && rotation->change != NULL) {
        world_extend_results(world, TICK_HZ);
    }
}

void map_rotation_play_map(MapRotation *rotation, const RoundSetup *setup, Completion completion)
{
    Change *change = create_change(rotation, *setup, rotation->seed, world_tuning(rotation->world));
    if (!setup->has_mode) {
        change->mode_choice = MODE_GOES_ON_IF_IT_SUITS;
        change->mode = world_round(rotation->world)->mode;
    }
    begin(rotation, change, completion, true);
}

void map_rotation_play_mode(MapRotation *rotation, ModeId mode, Completion completion)
{
    Change *change = change_on_this_map(rotation, mode);
    change->becomes_hosts_mode =
        rotation->count == 1 && strcmp(rotation->entries[0].map, rotation->map->name) == 0;
    begin(rotation, change, completion, true);
}

void map_rotation_restart(MapRotation *rotation, Completion completion)
{
    Change *change = change_on_this_map(rotation, world_round(rotation->world)->mode);
    begin(rotation, change, completion, true);
}

void map_rotation_play_next(MapRotation *rotation, Completion completion)
{
    rotation->position = (rotation->position + 1) % rotation->count;
    Change *change = create_change(rotation, current_stage(rotation), rotation->seed,
                                   world_tuning(rotation->world));
    begin(rotation, change, completion, true);
}

void map_rotation_replace(MapRotation *rotation, const RoundSetup *setups, int count)
{
    REQUIRE(count >= 1 && count <= MATCH_ROTATION_MAX);
    for (int i = 0; i < rotation->count; i++) {
        free(rotation->entries[i].map);
    }
    for (int i = 0; i < count; i++) {
        rotation->entries[i] =
            (Entry){memory_copy_text(setups[i].map), setups[i].has_mode, setups[i].mode};
    }
    rotation->count = count;
    rotation->position = count - 1;
}

int map_rotation_upcoming(const MapRotation *rotation, RoundSetup setups[MATCH_ROTATION_MAX])
{
    if (rotation->plays_campaign) {
        setups[0] = current_stage(rotation);
        return 1;
    }
    for (int i = 0; i < rotation->count; i++) {
        const Entry *entry = &rotation->entries[(rotation->position + 1 + i) % rotation->count];
        setups[i] = (RoundSetup){entry->map, entry->has_mode, entry->mode};
    }
    return rotation->count;
}

void map_rotation_set_voting(MapRotation *rotation, bool allow_votes, bool has_host)
{
    rotation->allow_votes = allow_votes;
    rotation->has_host = has_host;
}
