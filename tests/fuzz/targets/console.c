/* Commands for a match with one player. The second part, if there is one, is the file "script". */
#include "server/admin/commands.h"
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "server/admin/interpreter.h"
#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "shared/platform/text_file.h"
#include "tests/fuzz/kit/expect.h"
#include "tests/fuzz/kit/scratch.h"
#include "tests/fuzz/kit/venue.h"
#include "tests/fuzz/target.h"
#include "tests/support/puppet/puppet.h"

enum {
    JOIN_TICKS = 6,
    /* A command or a tick costs one for each entity, so that no input is slow by asking to be. */
    WORK_MAX = 1500,
};

typedef struct {
    Venue venue;
    Interpreter interpreter;
    int work;
    int refusals;
} Desk;

static void expect_json(const char *text)
{
    json_t *json = json_loads(text, 0, NULL);
    REQUIRE(json != NULL);
    json_decref(json);
}

/* True for a refusal. */
static bool take_reply(Desk *desk)
{
    desk->work += 1 + world_slot_count(match_world(desk->venue.match));
    Buffer *reply = &desk->interpreter.reply;
    if (reply->length == 0) {
        return false;
    }
    expect_clean_lines(reply->bytes);
    if (strncmp(reply->bytes, "{\"tick\"", strlen("{\"tick\"")) == 0) {
        expect_json(reply->bytes);
    }
    bool refused = strncmp(reply->bytes, "error:", strlen("error:")) == 0;
    desk->refusals += refused;
    buffer_drop(reply, reply->length);
    return refused;
}

static void run_command(Desk *desk, char *line)
{
    Match *match = desk->venue.match;
    uint64_t hash = world_hash(match_world(match));
    interpreter_run(&desk->interpreter, line, strlen(line));
    if (take_reply(desk)) {
        REQUIRE(world_hash(match_world(match)) == hash);
    }
    while (interpreter_is_busy(&desk->interpreter) && desk->work < WORK_MAX) {
        bool steps = desk->interpreter.steps_left > 0;
        interpreter_carry_on(&desk->interpreter);
        take_reply(desk);
        if (steps) {
            expect_sound_world(match_world(match));
        }
    }
}

static void run_commands(Desk *desk, Bytes commands)
{
    char *text = memcpy(NEW_ARRAY(char, commands.size + 1), commands.data, (size_t)commands.size);
    char *rest = text;
    for (char *line; desk->work < WORK_MAX && (line = text_file_next_line(&rest)) != NULL;) {
        run_command(desk, line);
    }
    free(text);
}

static Transport *seat_player(Venue *venue)
{
    Puppet player = {venue_create_client_transport(venue), PUPPET_JOINS, puppet_hello("Ann"),
                     .password = NULL};
    puppet_connect(&player, transport_address(venue->transport), venue->now_ns);
    for (int i = 0; i < JOIN_TICKS; i++) {
        puppet_update(&player, venue->now_ns);
        venue_tick(venue);
    }
    REQUIRE(match_counters(venue->match).clients == 1);
    return player.transport;
}

bool target_run(Bytes input)
{
    Bytes commands;
    if (!script_next(&input, &commands)) {
        return false;
    }
    scratch_write("script", input);
    MatchOptions options = venue_options();
    char name[SERVER_NAME_BYTES] = "Fuzz";
    options.name = name;
    options.check_invariants = true;
    Desk desk = {.venue = venue_open(&options)};
    Transport *player = seat_player(&desk.venue);

    static WebHost no_web;
    static const TickTimes no_times;
    static const LogQueue no_journal;
    StatusSource source = {&options,  desk.venue.match, desk.venue.transport, &no_web,
                           &no_times, &no_journal,      &no_journal,          .start_ns = 0};
    Bans bans = {0};
    static const ServerSettings no_flags;
    LiveSettings settings = {&no_flags, &options, desk.venue.match, &no_web, .name = name};
    MatchObserver observer = {.results = results_make()};
    CommandContext target = {desk.venue.match,
                             (Ticker *)&desk.venue,
                             &bans,
                             &source,
                             &no_web,
                             &settings,
                             &observer,
                             NULL};
    desk.interpreter = (Interpreter){.target = &target, .run = commands_run, .chatty = true};
    run_commands(&desk, commands);

    interpreter_release(&desk.interpreter);
    bans_close(&bans);
    results_release(&observer.results);
    live_settings_release(&settings);
    transport_destroy(player);
    venue_close(&desk.venue);
    return desk.refusals == 0;
}

/* Each number of the game at each of its limits. */
void target_make_seeds(SeedSink *sink)
{
    for (int high = 0; high < 2; high++) {
        Buffer seed = {0};
        for (int i = 0; i < TUNING_COUNT; i++) {
            const TuningRow *row = tuning_row(i);
            buffer_printf(&seed, "tune %s=%g\n", row->key, high ? row->most : row->least);
        }
        buffer_printf(&seed, "mode range\nbots 2\nspawn guard 5 5\nspawn troll 9 9\nstep 30\n");
        buffer_printf(
            &seed, "set name A\nset password \"\"\nrotation empty:17 teams\nnext\nteam an blue\n"
                   "mute #1 why\nspectate Ann\nstep 9\nban Ann for 1m why\nresults csv\ndrain\n");
        sink(script_bytes(&seed));
        buffer_release(&seed);
    }
}
