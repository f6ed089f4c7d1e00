#include "client/platform/sdl/options.h"

#include <limits.h>
#include <stdlib.h>

#include "client/platform/sdl/window.h"
#include "protocol/transport/address.h"
#include "protocol/transport/enet/resolver.h"
#include "shared/base/memory.h"

enum { WINDOW_SIDE_LEAST = 320, WINDOW_SIDE_MOST = 8192 };

#define AT(member) offsetof(Options, member)

static const Option table[] = {
    {.type = OPTION_HEADING, .help = "Playing"},
    {"name", OPTION_TEXT, AT(launch.name), "TEXT", .help = "Your name, in place of the saved one"},
    {"password", OPTION_TEXT, AT(launch.password), "TEXT", "The match's password",
     .most = PASSWORD_TEXT_BYTES - 1, .secret = true},
    {"spectate", OPTION_SWITCH, AT(launch.spectate), .help = "Watch instead of playing"},
    {"host", OPTION_SWITCH, AT(launch.host),
     .help = "Start a server and join it. Flags after -- go to the server"},
    {"browse", OPTION_SWITCH, AT(launch.browse), .help = "Open the list of the LAN's matches"},
    {"replay", OPTION_TEXT, AT(launch.replay), "FILE", .help = "Watch a recording"},
    {.type = OPTION_HEADING, .help = "Finding matches"},
    {"list", OPTION_SWITCH, AT(list), .help = "Print the LAN's servers, with no window"},
    {"json", OPTION_SWITCH, AT(json), .help = "Print the list as JSON, one server a line"},
    {"discover", OPTION_TEXT, AT(discover), "ADDR",
     .help = "Ask only this address, on its eight default ports"},
    {.type = OPTION_HEADING, .help = "The window"},
    {"size", OPTION_TEXT, AT(size), "WxH", .help = "Its size at the start (default 1280x720)"},
    {"font", OPTION_TEXT, AT(font), "FILE", .help = "A font file, in place of the system's"},
    {.type = OPTION_HEADING, .help = "Scripts and bug reports"},
    {"autopilot", OPTION_SWITCH, AT(launch.autopilot), .help = "A bot plays in your place"},
    {"frames", OPTION_INTEGER, AT(launch.frames), "N", "Leave after N frames of play", .least = 1,
     .most = INT_MAX},
    {"screenshot", OPTION_TEXT, AT(screenshot), "FILE.bmp", .help = "Save the last frame"},
    {"verbose", OPTION_SWITCH, AT(launch.verbose), .help = "Log each screen and menu row reached"},
};

static const Program program = {
    .name = "sightline",
    .usage = "[OPTION]... [HOST[:PORT]] [-- SERVER-OPTION...]",
    .summary = "play Sightline, a LAN stealth and artillery game",
    .notes = "With no arguments it opens the main menu. Examples:\n"
             "  sightline 192.168.1.20 --name Fox\n"
             "  sightline --host -- --mode deathmatch --bots 6\n"
             "  sightline --list --json",
    .options = table,
    .option_count = COUNT_OF(table),
    .operands_max = 1,
    .passes_rest = true,
};

static bool read_side(const char **text, char terminator, int *side)
{
    char *end = NULL;
    long number = strtol(*text, &end, 10);
    *text = end + 1;
    *side = (int)number;
    return *end == terminator && number >= WINDOW_SIDE_LEAST && number <= WINDOW_SIDE_MOST;
}

static bool read_values(Options *options, Error *error)
{
    const char *size = options->size;
    if (!read_side(&size, 'x', &options->width) || !read_side(&size, '\0', &options->height)) {
        return error_set(error, "--size: '%s' is not like 1280x720, with sides from %d to %d",
                         options->size, WINDOW_SIDE_LEAST, WINDOW_SIDE_MOST);
    }
    Address asked = {HOST_ANY, 0};
    if (options->launch.address && !address_is_well_formed(options->launch.address, error)) {
        return false;
    }
    if (options->discover && !address_parse(options->discover, DEFAULT_PORT, &asked, error)) {
        return error_set(error, "--discover: %s", error->text);
    }
    options->launch.discover_host = asked.host;
    return options->screenshot == NULL || screenshot_may_replace(options->screenshot, error);
}

static bool check_combination(const Options *options, Error *error)
{
    int plays =
        (options->launch.address != NULL) + options->launch.host + (options->launch.replay != NULL);
    if (plays + options->launch.browse + options->list > 1) {
        return error_set(error, "give only one of HOST, --host, --browse, --replay and --list");
    }
    if (options->launch.server_flag_count > 0 && !options->launch.host) {
        return error_set(error, "flags after -- are for the server, and need --host");
    }
    if (options->json && !options->list) {
        return error_set(error, "--json needs --list");
    }
    if (options->launch.frames > 0 && plays == 0) {
        return error_set(error, "--frames counts frames of play: give HOST, --host or --replay");
    }
    return true;
}

int options_read(Options *options, int argc, char **argv)
{
    *options = (Options){.size = "1280x720"};
    Arguments arguments;
    int status = program_start(&program, argc, argv, options, &arguments);
    if (status != PROGRAM_CONTINUE) {
        return status;
    }
    options->launch.address = arguments.operands[0];
    options->launch.server_flags = (const char *const *)arguments.rest;
    options->launch.server_flag_count = arguments.rest_count;
    options->launch.keeps_last_frame = options->screenshot != NULL;
    options->launch.size_is_given = program_was_given(&program, &arguments, "size");
    /* An address to ask, and nothing else to do, can only mean the list. */
    bool opens_window = options->launch.address || options->launch.host || options->launch.browse ||
                        options->launch.replay;
    options->list = options->list || (options->discover && !opens_window);

    Error error;
    if (!check_combination(options, &error) || !read_values(options, &error)) {
        return program_refuse(&program, "%s", error.text);
    }
    return PROGRAM_CONTINUE;
}
