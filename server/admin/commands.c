#include "server/admin/commands.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "server/io/json_line.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/platform/log.h"
#include "shared/platform/suggestion.h"

enum {
    /* In place of `most`: the rest of the line is one argument, with its spaces and quotes. */
    REST_OF_LINE = -1,
    RAW_LINE = -2, /* The same, even if quotes enclose it. */
};

/* Which uses of a command are an event. */
typedef enum { ACTS, READS, READS_IF_BARE } Effect;

typedef struct {
    const char *name;
    const char *usage;
    int least;
    int most;
    CommandFunction *run;
    const char *help;
    Effect effect;
} Command;

static CommandFunction command_help;

static const Command commands[] = {
    {"help", "[COMMAND]", 0, 1, command_help, "List the commands", READS},
    {"status", "[json]", 0, 1, command_status, "Show the round and the players", READS},
    {"say", "TEXT", 1, REST_OF_LINE, command_say, "Tell everyone", ACTS},
    {"kick", "WHO [REASON]", 1, RAW_LINE, command_kick, "Remove a player, who may come back", ACTS},
    {"mute", "WHO [REASON]", 1, RAW_LINE, command_mute, "Hide a player's chat", ACTS},
    {"unmute", "WHO", 1, RAW_LINE, command_unmute, "Show it again", ACTS},
    {"team", "WHO blue|orange", 1, RAW_LINE, command_team, "Move a player to that team", ACTS},
    {"spectate", "WHO", 1, RAW_LINE, command_spectate, "Make a player watch", ACTS},
    {"ban", "WHO [for DURATION] [REASON]", 1, RAW_LINE, command_ban,
     "Keep out a player, an address or a subnet", ACTS},
    {"unban", "NAME|ADDRESS", 1, REST_OF_LINE, command_unban, "Lift a ban", ACTS},
    {"bans", "", 0, 0, command_bans, "List the bans", READS},
    {"password", "", 0, 0, command_password, "Print the password as JSON", READS},
    {"link", "[ADDR|URL] [password]", 0, 2, command_link,
     "Show the link and its QR code, or change them", READS_IF_BARE},
    {"map", "[MAP [MODE]]", 0, REST_OF_LINE, command_map, "Change the map now, or list the maps",
     READS_IF_BARE},
    {"next", "", 0, 0, command_next, "Go to the next map now", ACTS},
    {"rotation", "[MAP [MODE], ...]", 0, RAW_LINE, command_rotation,
     "List the maps to come, or set them", READS_IF_BARE},
    {"mode", "MODE", 1, 1, command_mode, "Change the mode now", ACTS},
    {"bots", "N", 1, 1, command_bots, "Top the match up to N players", ACTS},
    {"start", "", 0, 0, command_start, "Leave the lobby, whether or not everyone is ready", ACTS},
    {"lobby", "", 0, 0, command_lobby, "End the round, and call everyone back to the lobby", ACTS},
    {"restart", "", 0, 0, command_restart, "Start the round again", ACTS},
    {"tune", "[KEY[=VALUE]]", 0, REST_OF_LINE, command_tune, "Change a game number, or list them",
     READS_IF_BARE},
    {"pause", "", 0, 0, command_pause, "Stop time for everyone", ACTS},
    {"resume", "", 0, 0, command_resume, "Start it again", ACTS},
    {"step", "[N]", 0, 1, command_step, "Run N ticks at full speed", ACTS},
    {"set", "KEY VALUE", 1, RAW_LINE, command_set, "Change a config key, gravity or wind", ACTS},
    {"reload", "", 0, 0, command_reload, "Read the config file again", ACTS},
    {"spawn", "KIND X Y [KEY=VALUE]...", 3, WORDS_MAX, command_spawn, "Add an entity", ACTS},
    {"dump", "", 0, 0, command_dump, "Print every entity as JSON", READS},
    {"exec", "FILE", 1, REST_OF_LINE, command_exec, "Run the commands in a file", ACTS},
    {"record", "start [FILE] | stop", 1, RAW_LINE, command_record, "Record from now on, or stop",
     ACTS},
    {"results", "[json|csv]", 0, 1, command_results, "Show each round, and the standings", READS},
    {"drain", "", 0, 0, command_drain, "Take no new players, and stop after this round", ACTS},
    {"quit", "", 0, 0, command_quit, "Tell the players, and stop the server", ACTS},
};

static const Command *find(const char *name, Error *error)
{
    Suggestion suggestion = suggestion_for(name);
    for (int i = 0; i < COUNT_OF(commands); i++) {
        if (text_equal_ignoring_case(name, commands[i].name)) {
            return &commands[i];
        }
        suggestion_consider(&suggestion, commands[i].name);
    }
    if (suggestion.best != NULL) {
        error_set(error, "unknown command '%s'; did you mean `%s`?", name, suggestion.best);
    } else {
        error_set(error, "unknown command '%s'; `help` lists them", name);
    }
    return NULL;
}

static void describe(const Command *command, Buffer *out)
{
    char synopsis[64];
    (void)snprintf(synopsis, sizeof synopsis, "%s %s", command->name, command->usage);
    buffer_printf(out, "%-32s %s\n", synopsis, command->help);
}

static bool command_help(const Call *call)
{
    if (call->words.count == 0) {
        for (int i = 0; i < COUNT_OF(commands); i++) {
            describe(&commands[i], call->reply);
        }
        return true;
    }
    const Command *command = find(call->words.items[0], call->error);
    if (command != NULL) {
        describe(command, call->reply);
    }
    return command != NULL;
}

static bool take_arguments(const Command *command, char *text, Words *arguments, Error *error)
{
    if (command->most < 0) {
        arguments->items[0] = command->most == RAW_LINE ? text : words_unquote(text);
        arguments->count = arguments->items[0][0] != '\0';
    } else if (!words_split(text, arguments, error)) {
        return false;
    }
    const bool too_many = command->most >= 0 && arguments->count > command->most;
    if (arguments->count < command->least || too_many) {
        return error_set(error, "usage: %s %s", command->name, command->usage);
    }
    return true;
}

const char *commands_name(int index)
{
    return index < COUNT_OF(commands) ? commands[index].name : NULL;
}

/* Of `set`, a value is shown only after a key that is known to be no secret. */
static int count_public_bytes(const Command *command, const char *text)
{
    if (command->run != command_set) {
        return (int)strlen(text);
    }
    char key[32];
    const int length = (int)strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-_");
    (void)snprintf(key, sizeof key, "%.*s", length, text);
    const Option *option = program_find_option(&server_program, key);
    const bool is_public = option != NULL ? !option->secret
                                          : text_equal_ignoring_case(key, "gravity") ||
                                                text_equal_ignoring_case(key, "wind") ||
                                                text_equal_ignoring_case(key, "seats");
    return is_public ? (int)strlen(text) : length;
}

/* Before it runs, so that the log has the cause ahead of its effects. */
static void note_action(const Interpreter *interpreter, const Command *command, const char *text)
{
    const AdminCaller *caller = interpreter->caller;
    EventFile *events = &interpreter->target->observer->events;
    if (command->effect == READS || (command->effect == READS_IF_BARE && !is_set(text)) ||
        (caller == NULL && events->path == NULL)) {
        return;
    }
    const int shown = count_public_bytes(command, text);
    Buffer line = {0};
    buffer_printf(&line, "%s%s%.*s%s", command->name, shown > 0 ? " " : "", shown, text,
                  text[shown] != '\0' ? " ********" : "");
    json_t *details = json_pack("{so sn sn}", "command", json_text(line.bytes), "name", "address");
    if (caller != NULL) {
        log_info("admin at %s: %s", address_text(caller->address).text, line.bytes);
        json_object_set_new(details, "name", json_text(is_set(caller->name) ? caller->name : NULL));
        json_object_set_new(details, "address", json_string(address_text(caller->address).text));
    }
    event_file_add(events, "admin", details);
    buffer_release(&line);
}

bool commands_run(Interpreter *interpreter, char *line, Error *error)
{
    char *text = words_cut_first(line);
    const Command *command = find(line, error);
    if (command == NULL) {
        return false;
    }
    note_action(interpreter, command, text);
    Call call = {interpreter, interpreter->target->match, .reply = &interpreter->reply,
                 .error = error};
    return take_arguments(command, text, &call.words, error) && command->run(&call);
}
