#include "server/soak/command_line.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/transport/address.h"
#include "server/config/config_file.h"
#include "server/maps/mapload.h"
#include "server/match/match_types.h"
#include "server/soak/results.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/bot/bot.h"
#include "shared/platform/text_file.h"

#define YEAR_S (365 * 24 * 3600.0)

const char *const fault_names[FAULT_COUNT] = {"churn",      "loss",       "bursts",     "latency",
                                              "jitter",     "duplicates", "reordering", "drift",
                                              "map-change", "wrap"};

typedef const char *IdName(int id);

static const char *name_of_skill(int id)
{
    return skill_name((SkillId)id);
}

static const char *name_of_brain(int id)
{
    return brain_name((BrainId)id);
}

static const char *name_of_route(int id)
{
    return route_names[id];
}

static const char *name_of_fault(int id)
{
    return fault_names[id];
}

static const char *name_of_mode(int id)
{
    return mode_name((ModeId)id);
}

static bool add_name(IdList *list, const char *name, IdName *name_of, int kinds, Error *error)
{
    if (list->count == ID_LIST_MAX) {
        return error_set(error, "a list holds at most %d names", ID_LIST_MAX);
    }
    char known[256] = "";
    for (int id = 0; id < kinds; id++) {
        if (text_equal_ignoring_case(name, name_of(id))) {
            list->ids[list->count++] = id;
            return true;
        }
        size_t length = strlen(known);
        snprintf(known + length, sizeof known - length, "%s%s", id ? ", " : "", name_of(id));
    }
    return error_set(error, "'%s' is not one of %s", name, known);
}

static bool add_names(IdList *list, const char *names, IdName *name_of, int kinds, Error *error)
{
    for (const char *at = names;; at++) {
        char name[64];
        size_t length = strcspn(at, ",");
        text_clean(name, sizeof name, at, length);
        if (!add_name(list, name, name_of, kinds, error)) {
            return false;
        }
        at += length;
        if (*at == '\0') {
            return true;
        }
    }
}

static bool add_skills(IdList *list, const char *names, Error *error)
{
    return add_names(list, names, name_of_skill, SKILL_COUNT, error);
}

static bool add_brains(IdList *list, const char *names, Error *error)
{
    return add_names(list, names, name_of_brain, BRAIN_COUNT, error);
}

static bool add_routes(IdList *list, const char *names, Error *error)
{
    return add_names(list, names, name_of_route, ROUTE_COUNT, error);
}

static bool check_routes(const char *text, Error *error)
{
    return add_routes(&(IdList){0}, text, error);
}

static bool add_faults(IdList *list, const char *names, Error *error)
{
    return add_names(list, names, name_of_fault, FAULT_COUNT, error);
}

static bool check_faults(const char *text, Error *error)
{
    return add_faults(&(IdList){0}, text, error);
}

static bool check_mode(const char *text, Error *error)
{
    return add_name(&(IdList){0}, text, name_of_mode, MODE_COUNT, error);
}

static bool check_http(const char *text, Error *error)
{
    return address_is_well_formed(text, error) &&
           (strchr(text, ':') || error_set(error, "expected ADDR:PORT, not '%s'", text));
}

static bool parse_ramp(const char *text, Ramp *ramp, Error *error)
{
    int *numbers[] = {&ramp->from, &ramp->to, &ramp->step};
    const char *at = text;
    bool valid = true;
    for (int i = 0; valid && i < COUNT_OF(numbers); i++) {
        char *end;
        long number = strtol(at, &end, 10);
        valid = number >= 1 && number <= MATCH_CLIENTS_MAX && *end == (i < 2 ? ':' : '\0');
        *numbers[i] = (int)number;
        at = end + 1;
    }
    return (valid && ramp->from <= ramp->to) ||
           error_set(error,
                     "expected FROM:TO:STEP, each from 1 to %d and FROM at most TO, not '%s'",
                     MATCH_CLIENTS_MAX, text);
}

static bool check_ramp(const char *text, Error *error)
{
    return parse_ramp(text, &(Ramp){0}, error);
}

static bool check_tuning(const char *text, Error *error)
{
    Tuning tuning = tuning_defaults();
    return tuning_assign(&tuning, text, error);
}

static bool check_skills(const char *text, Error *error)
{
    return add_skills(&(IdList){0}, text, error);
}

static bool check_brains(const char *text, Error *error)
{
    return add_brains(&(IdList){0}, text, error);
}

#define MODE_AND_COMMA(NAME, name, ...) #name ", "
#define HEADING(title)                          \
    {                                           \
        .type = OPTION_HEADING, .help = (title) \
    }
#define ROW(flag, kind, member, value, ...)                                              \
    {                                                                                    \
        .name = (flag), .type = OPTION_##kind, .offset = offsetof(SoakSettings, member), \
        .value_name = (value), .help = __VA_ARGS__                                       \
    }

static const Option options[] = {
    ROW("config", TEXT, config, "FILE",
        "Take these options from the [soak] section of an INI file; flags win"),
    HEADING("The match"),
    ROW("bots", INTEGER, bots, "N", "How many bots join (default 8)", .least = 1,
        .most = MATCH_CLIENTS_MAX),
    ROW("ramp", TEXT, ramp, "FROM:TO:STEP",
        "Run with more and more bots until a limit or an invariant breaks, and report the most "
        "that held",
        .check = check_ramp),
    ROW("seed", UINT64, seed, "N", "Seeds the match, the bots and the faults (default 1)"),
    ROW("map", TEXT, map, "MAP", "A shipped map, a Tiled file, random:SIZE or empty:SIZE",
        .check = mapload_name_is_valid),
    ROW("mode", TEXT, mode, "MODE",
        MODE_TABLE(MODE_AND_COMMA) "or by default the one that suits the map", .check = check_mode),
    ROW("enemies", INTEGER, enemies, "N", "Exactly this many creatures on a random map",
        .most = ENTITY_SLOTS_MAX),
    ROW("threads", INTEGER, threads, "N",
        "The server's threads, as its --threads (default: its own, or 1 in a virtual run)",
        .least = 1, .most = WORKERS_MAX),
    ROW("tune", LIST, tune, "KEY=VALUE", "Override a game number; repeatable",
        .check = check_tuning),
    ROW("skill", LIST, skill, "LIST", "Skills to assign to the bots in turn, such as easy,hard",
        .check = check_skills),
    ROW("brain", LIST, brain, "LIST", "Brains to assign in turn, such as default,killer",
        .check = check_brains),
    ROW("think-every", INTEGER, think_every, "N",
        "Bots look and think only every N ticks, so that more fit on a core (default 1)",
        .least = 1, .most = 30),
    HEADING("When to stop"),
    ROW("duration", DURATION, duration_s, "D", "After this much game time (default 1m)",
        .least = 0.1, .most = YEAR_S),
    ROW("rounds", INTEGER, rounds, "N", "After this many whole rounds", .least = 1, .most = 1e6),
    ROW("budget", DURATION, budget_s, "D", "After this much wall time, finished or not",
        .least = 0.1, .most = YEAR_S),
    HEADING("Where it runs"),
    ROW("connect", TEXT, connect, "HOST:PORT", "Load a server that is already running",
        .check = address_is_well_formed),
    ROW("http", TEXT, http, "ADDR:PORT", "That server's own --http, to take its figures from",
        .check = check_http),
    ROW("password", TEXT, password, "TEXT", "That server's password (default: $SIGHTLINE_PASSWORD)",
        .secret = true),
    ROW("transport", LIST, transport, "LIST",
        "Transports to assign to the bots in turn: enet (the default), websocket or webrtc",
        .check = check_routes),
    ROW("virtual", SWITCH, is_virtual, NULL,
        "In one process, on a simulated clock and network, so that a seed repeats its run"),
    ROW("seeds", INTEGER, seeds, "N",
        "Sweep N virtual runs, each drawing the map, mode, bots and faults that are not named",
        .least = 1, .most = 1e6),
    HEADING("Faults"),
    ROW("loss", NUMBER, loss_percent, "PERCENT", "Datagrams lost in each direction", .most = 100),
    ROW("latency", NUMBER, latency_ms, "MS", "Delay in each direction", .most = 1000),
    ROW("jitter", NUMBER, jitter_ms, "MS", "How far a delay strays either side of the latency",
        .most = 1000),
    ROW("churn", SWITCH, churn, NULL, "Bots leave, crash, stall and rejoin"),
    HEADING("Narrowing a failure down"),
    ROW("shrink", DURATION, shrink_s, "D",
        "Wall time for finding the smallest virtual run that fails alike (default 2m; 0 for none)",
        .most = YEAR_S),
    ROW("keep-bots", INTEGER, keep_bots, "N",
        "Play only the first N of the bots that a run would have", .least = 1,
        .most = MATCH_CLIENTS_MAX),
    ROW("without", LIST, without, "LIST",
        "Leave out these of the faults that a sweep draws, such as drift,wrap",
        .check = check_faults),
    HEADING("The report"),
    ROW("max", LIST, maxima, "KEY=VALUE",
        "Fail if a figure exceeds this or goes unmeasured, as in tick_us.p99=2000; repeatable"),
    ROW("min", LIST, minima, "KEY=VALUE", "Likewise if it is below this, as in rounds=3"),
    ROW("compare", TEXT, compare, "FILE",
        "Fail on a regression against this JSON report of the same scenario"),
    ROW("merge", LIST, merge, "FILE...", "Run nothing, and make one report of these JSON reports"),
    ROW("json", SWITCH, json, NULL, "Print the report as one line of JSON"),
    ROW("html", TEXT, html, "FILE", "Write a page with charts"),
    ROW("junit", TEXT, junit, "FILE", "Write the verdict as JUnit XML, for CI"),
    ROW("out", TEXT, out, "DIR", "Keep the reports, the server's log and failing recordings here"),
};

static const Program program = {
    .name = "sightline-soak",
    .usage = "[OPTION]...",
    .summary = "test a Sightline server with bots",
    .notes =
        "It starts sightline-server on loopback and joins it with bots, each a real client. "
        "It exits with 1 if an invariant breaks, and prints the command that repeats the run.\n"
        "\n"
        "  sightline-soak --bots 32 --duration 2m\n"
        "  sightline-soak --bots 16 --mode deathmatch --latency 75 --jitter 15 --loss 10\n"
        "  sightline-soak --seeds 200 --rounds 2 --tune round.length=30\n",
    .options = options,
    .option_count = COUNT_OF(options),
};

static bool is_one_of(const Option *option, const char *const *names)
{
    while (*names && strcmp(option->name, *names) != 0) {
        names++;
    }
    return *names != NULL;
}

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})
#define OUTPUT_FLAGS "json", "html", "junit", "out", "config"
#define JUDGING_FLAGS "max", "min", "compare"

static bool check_merge(const SoakSettings *settings, Error *error)
{
    for (int i = 0; settings->merge.count > 0 && i < COUNT_OF(options); i++) {
        if (settings->arguments.given[i] &&
            !is_one_of(&options[i], NAMES("merge", JUDGING_FLAGS, OUTPUT_FLAGS))) {
            return error_set(error, "--%s has no effect with --merge, which runs nothing",
                             options[i].name);
        }
    }
    return true;
}

static bool check_target(const SoakSettings *settings, Error *error)
{
    static const char *const server_flags[] = {"map", "mode", "enemies", "tune", "threads"};
    if (settings->connect && settings->is_virtual) {
        return error_set(error, "--connect needs real sockets, unlike --virtual or --seeds");
    }
    if (settings->password && !settings->connect) {
        return error_set(error, "--password is for a server named by --connect");
    }
    if (settings->http && !settings->connect) {
        return error_set(error, "--http is for a server named by --connect");
    }
    for (int i = 0; settings->connect && i < COUNT_OF(server_flags); i++) {
        if (program_was_given(&program, &settings->arguments, server_flags[i])) {
            return error_set(error, "--%s has no effect with --connect: give it to that server",
                             server_flags[i]);
        }
    }
    return true;
}

static bool parse_list(IdList *list, const OptionList *texts,
                       bool (*add)(IdList *, const char *, Error *), const char *flag, Error *error)
{
    for (int i = 0; i < texts->count; i++) {
        if (!add(list, texts->items[i], error)) {
            return error_set(error, "--%s: %s", flag, error->text);
        }
    }
    return true;
}

static SoakSettings defaults(void)
{
    return (SoakSettings){.bots = UNSET,
                          .seed = 1,
                          .think_every = 1,
                          .shrink_s = 120,
                          .enemies = UNSET,
                          .loss_percent = UNSET,
                          .latency_ms = UNSET,
                          .jitter_ms = UNSET};
}

typedef struct {
    SoakSettings *settings;
    Arguments flags;
    bool in_file[COUNT_OF(options)];
} ConfigReader;

static bool refuse_key(const char *key, Error *error)
{
    const char *nearest = program_nearest_option(&program, key);
    return nearest ? error_set(error, "unknown key '%s'; did you mean '%s'?", key, nearest)
                   : error_set(error, "unknown key '%s'; %s --help lists them", key, program.name);
}

static bool take_config_entry(void *context, const char *section, const char *key, char *written,
                              Error *error)
{
    ConfigReader *reader = context;
    if (!text_equal_ignoring_case(section, "soak")) {
        return error_set(error, "'%s' needs a line [soak] above it", key);
    }
    const Option *option = program_find_option(&program, key);
    if (!option) {
        return refuse_key(key, error);
    }
    ptrdiff_t row = option - options;
    bool is_list = option->type == OPTION_LIST;
    if (strcmp(option->name, "config") == 0) {
        return error_set(error, "one config file cannot name another");
    }
    if (reader->in_file[row] && !is_list) {
        return error_set(error, "'%s' is set twice", option->name);
    }
    reader->in_file[row] = true;
    const char *value = config_value_read(written, option, error);
    if (!value || !option_set(option, reader->settings, value, error)) {
        return error_set(error, "%s: %s", option->name, error->text);
    }
    /* Limits and tuning add up, so that a flag never drops a limit. Other lists are replaced. */
    if (is_list && reader->flags.given[row] && strcmp(option->value_name, "KEY=VALUE") != 0) {
        ((OptionList *)((char *)reader->settings + option->offset))->count = 0;
    }
    return true;
}

/* Starts again from the file, and lays the flags over it. */
static bool read_config(SoakSettings *settings, int argc, char **argv, Error *error)
{
    ConfigReader reader = {settings, .flags = settings->arguments};
    const char *path = settings->config;
    *settings = defaults();
    if (!text_file_read(path, CONFIG_FILE_BYTES_MAX, &settings->config_text, error) ||
        !config_text_parse(path, settings->config_text.bytes, take_config_entry, &reader, error) ||
        !program_parse(&program, argc, argv, settings, &settings->arguments, error)) {
        return false;
    }
    for (int i = 0; i < COUNT_OF(options); i++) {
        settings->arguments.given[i] |= reader.in_file[i];
    }
    return true;
}

static bool complete_ramp(SoakSettings *settings, Error *error)
{
    if (!settings->ramp) {
        return true;
    }
    for (int i = 0; i < COUNT_OF(options); i++) {
        if (settings->arguments.given[i] &&
            is_one_of(&options[i], NAMES("bots", "keep-bots", "seeds", "compare", "shrink"))) {
            return error_set(error, "--%s cannot be used with --ramp", options[i].name);
        }
    }
    bool parsed = parse_ramp(settings->ramp, &settings->steps, error);
    settings->bots = settings->steps.from;
    return parsed;
}

bool command_line_uses_web(const SoakSettings *settings)
{
    bool found = false;
    for (int i = 0; i < settings->routes.count; i++) {
        found |= settings->routes.ids[i] != ROUTE_ENET;
    }
    return found;
}

/* The SCTP library has one clock and one thread for the whole process. */
static bool check_web(const SoakSettings *settings, Error *error)
{
    return !command_line_uses_web(settings) || !settings->is_virtual ||
           (settings->seeds == 0 && !settings->ramp) ||
           error_set(error, "--transport: browsers' transports need a single virtual run, not a "
                            "sweep or a ramp");
}

static bool check_narrowing(const SoakSettings *settings, Error *error)
{
    if (settings->without.count > 0 && settings->seeds == 0) {
        return error_set(error, "--without is for the faults that --seeds draws");
    }
    return !program_was_given(&program, &settings->arguments, "shrink") ||
           settings->shrink_s == 0 || (settings->is_virtual && !command_line_uses_web(settings)) ||
           error_set(error, "--shrink needs a run that repeats: --virtual or --seeds, on enet");
}

static bool complete(SoakSettings *settings, Error *error)
{
    settings->is_virtual |= settings->seeds > 0;
    return check_merge(settings, error) && check_target(settings, error) &&
           complete_ramp(settings, error) &&
           parse_list(&settings->skills, &settings->skill, add_skills, "skill", error) &&
           parse_list(&settings->brains, &settings->brain, add_brains, "brain", error) &&
           parse_list(&settings->routes, &settings->transport, add_routes, "transport", error) &&
           check_web(settings, error) &&
           parse_list(&settings->dropped_faults, &settings->without, add_faults, "without",
                      error) &&
           check_narrowing(settings, error);
}

/* Gives each further file of `--merge A B` a flag of its own, so that other flags may follow. */
static char **spell_out_merge(int *argc, char **argv)
{
    static char flag[] = "--merge";
    char **words = NEW_ARRAY(char *, 2 * *argc + 1);
    int count = 0;
    bool takes_files = false;
    for (int i = 0; i < *argc; i++) {
        if (argv[i][0] == '-') {
            takes_files =
                strcspn(argv[i], "=") == strlen(flag) && strncmp(argv[i], flag, strlen(flag)) == 0;
        } else if (takes_files && strcmp(argv[i - 1], flag) != 0) {
            words[count++] = flag;
        }
        words[count++] = argv[i];
    }
    *argc = count;
    return words;
}

int command_line_parse(SoakSettings *settings, int argc, char **argv)
{
    *settings = defaults();
    char **words = spell_out_merge(&argc, argv);
    int status = program_start(&program, argc, words, settings, &settings->arguments);
    Error error;
    if (status == PROGRAM_CONTINUE &&
        ((settings->config && !read_config(settings, argc, words, &error)) ||
         !complete(settings, &error))) {
        status = command_line_refuse(&error);
    }
    free(words);
    return status;
}

int command_line_refuse(const Error *error)
{
    return program_refuse(&program, "%s", error->text);
}

bool command_line_starts_server(const SoakSettings *settings)
{
    return !settings->connect && !settings->is_virtual && settings->merge.count == 0;
}

static void append(char *command, const char *text)
{
    size_t length = strlen(command);
    snprintf(command + length, REPEAT_COMMAND_BYTES - length, "%s", text);
}

/* The value may be NULL. It is quoted if a shell would need that. */
static void append_flag(char *command, const char *name, const char *value)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                "0123456789_-+=.,:/";
    append(command, " --");
    append(command, name);
    if (!value) {
        return;
    }
    bool quoted = value[strspn(value, plain)] != '\0';
    append(command, quoted ? " '" : " ");
    for (const char *at = value; *at; at++) {
        append(command, *at == '\'' ? "'\\''" : (char[]){*at, '\0'});
    }
    append(command, quoted ? "'" : "");
}

static void append_option(char *command, const Option *option, const void *value)
{
    char number[32];
    if (option->type == OPTION_LIST) {
        const OptionList *list = value;
        for (int i = 0; i < list->count; i++) {
            append_flag(command, option->name, list->items[i]);
        }
    } else if (option->type == OPTION_TEXT) {
        append_flag(command, option->name,
                    option->secret ? option->value_name : *(const char *const *)value);
    } else if (option->type == OPTION_SWITCH) {
        if (*(const bool *)value) {
            append_flag(command, option->name, NULL);
        }
    } else {
        snprintf(number, sizeof number, option->type == OPTION_DURATION ? "%.15gs" : "%.15g",
                 option->type == OPTION_INTEGER ? *(const int *)value : *(const double *)value);
        append_flag(command, option->name, number);
    }
}

void command_line_to_repeat(const SoakSettings *settings, uint64_t seed, int seeds,
                            char command[REPEAT_COMMAND_BYTES])
{
    snprintf(command, REPEAT_COMMAND_BYTES, "%s --seed %" PRIu64, program.name, seed);
    if (settings->merge.count > 0) {
        command[strlen(program.name)] = '\0';
    }
    if (settings->seeds > 0) {
        append_option(command, program_find_option(&program, "seeds"), &seeds);
    }
    for (int i = 0; i < COUNT_OF(options); i++) {
        if (settings->arguments.given[i] &&
            !is_one_of(&options[i], NAMES("seed", "seeds", OUTPUT_FLAGS))) {
            append_option(command, &options[i], option_value(&options[i], settings));
        }
    }
}

void command_line_to_scenario(const SoakSettings *settings, char flags[REPEAT_COMMAND_BYTES])
{
    snprintf(flags, REPEAT_COMMAND_BYTES, "--seed %" PRIu64 "%s", settings->seed,
             settings->connect ? " --connect" : "");
    for (int i = 0; i < COUNT_OF(options); i++) {
        if (settings->arguments.given[i] &&
            !is_one_of(&options[i], NAMES("seed", "shrink", "connect", "http", "password",
                                          JUDGING_FLAGS, OUTPUT_FLAGS))) {
            append_option(flags, &options[i], option_value(&options[i], settings));
        }
    }
}

void command_line_show_flag(SoakSettings *settings, const char *name, bool shown)
{
    settings->arguments.given[program_find_option(&program, name) - options] = shown;
}
