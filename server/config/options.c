#include "server/config/options.h"

#include "server/config/values.h"
#include "server/maps/mapload.h"
#include "server/web/host_allowlist.h"
#include "server/web/links.h"
#include "shared/base/memory.h"
#include "shared/bot/bot.h"

static bool check_host(const char *text, Error *error)
{
    Host host = HOST_ANY;
    return value_to_host(text, &host, error);
}

static bool check_address(const char *text, Error *error)
{
    Address address;
    return !is_set(text) || value_to_address(text, &address, error);
}

static bool check_web(const char *text, Error *error)
{
    return value_is_off(text) || check_address(text, error);
}

static bool check_proxy(const char *text, Error *error)
{
    Host host;
    return host_parse(text, &host) ||
           error_set(error, "expected an address such as 127.0.0.1, not '%s'", text);
}

static bool check_mode(const char *text, Error *error)
{
    ModeId mode;
    return value_to_mode(text, &mode, error);
}

static bool check_round_setup(const char *text, Error *error)
{
    RoundSetupText setup;
    return value_to_round_setup(text, &setup, error);
}

static bool check_tune(const char *text, Error *error)
{
    Tuning scratch = tuning_defaults();
    return tuning_assign(&scratch, text, error);
}

static bool check_skill(const char *text, Error *error)
{
    SkillId skill;
    return skill_by_name(text, &skill) ||
           error_set(error, "expected easy, normal or hard, not '%s'", text);
}

#define BRAIN_WORD(NAME, name) " " #name
#define MODE_WORD(NAME, name, ...) " " #name
#define BRAIN_WORDS BRAINS(BRAIN_WORD)

static bool check_brain(const char *text, Error *error)
{
    BrainId brain;
    return brain_by_name(text, &brain) ||
           error_set(error, "there is no brain '%s'; choose from:" BRAIN_WORDS, text);
}

#define AT(member) .offset = offsetof(ServerSettings, member)

static const Option options[] = {
    {.type = OPTION_HEADING, .help = "Who can join"},
    {"name", OPTION_TEXT, AT(name), "TEXT", "Shown in the list of matches, up to 63 bytes",
     .most = SERVER_NAME_BYTES - 1},
    {"motd", OPTION_TEXT, AT(motd), "TEXT", "A message of the day, shown to all who join",
     .most = MOTD_BYTES - 1},
    {"password", OPTION_TEXT, AT(password), "TEXT",
     "Needed to join. Other users can read a flag: prefer the config file or $SIGHTLINE_PASSWORD",
     .secret = true},
    {"bind", OPTION_TEXT, AT(bind), "ADDR", "The IPv4 address to serve (default: every interface)",
     .check = check_host},
    {"port", OPTION_INTEGER, AT(port), "N",
     "The UDP port; 0 takes any (default: 28715, or the next free of eight)", .most = UINT16_MAX},
    {"web", OPTION_TEXT, AT(web), "ADDR:PORT|off",
     "Where browsers get the game (default: the address and the number of the game's port)",
     .check = check_web},
    {"link", OPTION_TEXT, AT(link), "ADDR|URL",
     "What the link and its QR code lead to (default: this machine's address on the LAN)",
     .check = link_choice_is_valid},
    {"link-password", OPTION_SWITCH, AT(link_password),
     .help = "Put the password in the link, so that whoever scans it is let in"},
    {"max-clients", OPTION_INTEGER, AT(max_clients), "N", "Players and spectators (default: 32)",
     .least = 1, .most = MATCH_CLIENTS_MAX},
    {"max-per-address", OPTION_INTEGER, AT(max_per_address), "N",
     "Clients from one address; 0 is no limit (default: 8, and no limit for this machine)",
     .most = MATCH_CLIENTS_MAX},
    {"threads", OPTION_INTEGER, AT(threads), "N",
     "Threads that make and send snapshots (default: one for each 256 clients, up to the cores)",
     .least = 1, .most = WORKERS_MAX},
    {"no-spectators", OPTION_SWITCH, AT(no_spectators), .help = "Refuse those who only watch"},
    {"spectator-delay", OPTION_DURATION, AT(spectator_delay_s), "D",
     "How late spectators see a match between rivals; 0 suits one shared screen (default: 15s)",
     .most = SPECTATOR_DELAY_MAX_S},

    {.type = OPTION_HEADING, .help = "The match"},
    {"map", OPTION_TEXT, AT(map), "MAP",
     "A shipped map's name, a Tiled file, random:SIZE or empty:SIZE, where SIZE is 16 to 1024",
     .check = mapload_name_is_valid},
    {"mode", OPTION_TEXT, AT(mode), "MODE",
     "One of:" MODE_TABLE(
         MODE_WORD) " (default: heist, or deathmatch if the map lacks a treasure or an exit)",
     .check = check_mode},
    {"rotation", OPTION_LIST, AT(rotation), "'MAP [MODE]'",
     "In place of --map: repeat it to play several maps in turn", .check = check_round_setup},
    {"campaign", OPTION_TEXT, AT(campaign), "FILE",
     "In place of --map: play the eight heists in order, and keep the stars in this file"},
    {"lobby", OPTION_SWITCH, AT(lobby),
     .help = "Wait before the first round until the players are ready"},
    {"no-votes", OPTION_SWITCH, AT(no_votes), .help = "Do not let players choose the next map"},
    {"wall-layer", OPTION_TEXT, AT(wall_layer), "NAME",
     "The one layer or group that holds the walls"},
    {"watch", OPTION_SWITCH, AT(watch),
     .help = "Reload the map in play whenever its file is saved"},
    {"seed", OPTION_UINT64, AT(seed), "N",
     "Decides generated maps and all chance (default: a fresh one, or 1 with --paused)"},
    {"enemies", OPTION_INTEGER, AT(enemies), "N",
     "Creatures on a random map (default: as many as suit it)", .most = MAP_OBJECTS_MAX},
    {"tune", OPTION_LIST, AT(tune), "KEY=VALUE", "Override a game number; repeatable",
     .check = check_tune},
    {"bots", OPTION_INTEGER, AT(bots), "N", "Top the match up to N players (default: 0)",
     .most = MATCH_BOTS_MAX},
    {"skill", OPTION_TEXT, AT(skill), "LEVEL", "Of the bots: easy, normal (default) or hard",
     .check = check_skill},
    {"brain", OPTION_TEXT, AT(brain), "NAME", "How the bots think, one of:" BRAIN_WORDS,
     .check = check_brain},

    {.type = OPTION_HEADING, .help = "Running it"},
    {"config", OPTION_TEXT, AT(config), "FILE",
     "An INI file. Under [server], flags are keys of the same name; a flag beats the file"},
    {"control", OPTION_TEXT, AT(control), "PATH",
     "Take commands on a local socket that only this user can open"},
    {"admin-password", OPTION_TEXT, AT(admin_password), "TEXT",
     "Allows commands from the game and from --send HOST:PORT. Or set $SIGHTLINE_ADMIN_PASSWORD",
     .secret = true},
    {"bans", OPTION_TEXT, AT(bans), "FILE",
     "Where bans are kept; '' keeps none (default: ~/.local/state/sightline/bans.txt)"},
    {"http", OPTION_TEXT, AT(http), "ADDR:PORT", "Serve /status, /metrics and /healthz",
     .check = check_address},
    {"allow-host", OPTION_LIST, AT(allow_host), "NAME",
     "A name that HTTP requests may use, besides this machine's own; repeatable",
     .check = host_allowlist_name_is_valid},
    {"trusted-proxy", OPTION_LIST, AT(trusted_proxy), "ADDR",
     "A proxy whose X-Forwarded-For counts for limits and bans; repeatable", .check = check_proxy},
    {"events", OPTION_TEXT, AT(events), "FILE",
     "Append joins, detections, kills and results as JSON lines"},
    {"record", OPTION_TEXT, AT(record), "FILE",
     "Record the match. The name may hold a date, as %Y%m%d; one that is taken gets a number"},
    {"paused", OPTION_SWITCH, AT(paused), .help = "Start paused at tick 0"},
    {"check-invariants", OPTION_SWITCH, AT(check_invariants),
     .help = "Check the world on every tick, and list violations in `status json`"},
    {"quit-on-eof", OPTION_SWITCH, AT(quit_on_eof),
     .help = "Quit when standard input ends, as it does when a parent program dies"},

    {.type = OPTION_HEADING, .help = "Instead of hosting"},
    {"send", OPTION_TEXT, AT(send), "PATH COMMAND",
     "Run a command on the server at that admin socket, or at HOST:PORT, and print the reply"},
    {"venue", OPTION_TEXT, AT(venue), "FILE",
     "Serve a page of the matches whose ADDR:PORT are in the file, at --bind and --port"},
    {"check-config", OPTION_TEXT, AT(check_config), "FILE",
     "Make the checks of a start, and print the effective settings as JSON"},
    {"check-map", OPTION_TEXT, AT(check_map), "MAP", "Say what a map holds and what it lacks",
     .check = mapload_name_is_valid},
    {"picture", OPTION_TEXT, AT(picture), "FILE.svg",
     "With --check-map: draw the map with its cones, routes and problems"},
    {"heat", OPTION_INTEGER, AT(heat), "ROUNDS",
     "With --check-map: have bots play it, and show where they were seen and fell", .most = 1000},
    {"strict", OPTION_SWITCH, AT(strict), .help = "With --check-map: fail on warnings too"},
    {"new-map", OPTION_TEXT, AT(new_map), "DIR", "Write a Tiled project whose map is DIR/map.tmx"},
    {"check-recording", OPTION_TEXT, AT(check_recording), "FILE", "Decode all of a recording"},
    {"print-tuning", OPTION_SWITCH, AT(print_tuning), .help = "List the game's numbers"},
    {"json", OPTION_SWITCH, AT(json), .help = "Print a check's result as JSON"},
};

const Program server_program = {
    .name = "sightline-server",
    .usage = "[OPTION]...",
    .summary = "host a Sightline match",
    .notes = "Commands come one a line on standard input or the admin socket; `help` lists\n"
             "them. Replies go to standard output, and the log to standard error.\n"
             "\n"
             "Examples:\n"
             "  sightline-server --name 'Friday night' --bots 4\n"
             "  sightline-server --map random:64 --mode teams --control admin.sock\n"
             "  sightline-server --send admin.sock kick Mallory\n",
    .options = options,
    .option_count = COUNT_OF(options),
    .operands_max = PROGRAM_OPERANDS_MAX,
    .sorts_own_files = true,
};

bool option_names_config(const Option *option)
{
    return option->offset == offsetof(ServerSettings, config) ||
           option->offset == offsetof(ServerSettings, check_config);
}

int options_count_actions(const ServerSettings *settings)
{
    return (settings->send != NULL) + (settings->check_config != NULL) +
           (settings->check_map != NULL) + (settings->check_recording != NULL) +
           (settings->new_map != NULL) + (settings->venue != NULL) + settings->print_tuning;
}

bool options_agree(const ServerSettings *settings, Error *error)
{
    if (options_count_actions(settings) > 1) {
        return error_set(
            error, "give only one of --send, --new-map, --print-tuning and the --check actions");
    }
    if (settings->map != NULL && settings->rotation.count > 0) {
        return error_set(error, "give either a map or a rotation, not both");
    }
    if (is_set(settings->campaign) &&
        (settings->map != NULL || settings->rotation.count > 0 || settings->mode != NULL)) {
        return error_set(error, "a campaign chooses its own maps and mode, so give it no others");
    }
    if (settings->rotation.count > MATCH_ROTATION_MAX) {
        return error_set(error, "a rotation holds at most %d maps", MATCH_ROTATION_MAX);
    }
    return true;
}
