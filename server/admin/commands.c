#include "server/admin/commands.h"

#include <stdarg.h>
#include <stdio.h>

#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/platform/suggestion.h"

enum {
    /* In place of `most`: the rest of the line is one argument, with its spaces and quotes. */
    REST_OF_LINE = -1
};

typedef struct {
    const char *name;
    const char *usage;
    int least;
    int most;
    CommandFunction *run;
    const char *help;
} Command;

static CommandFunction command_help;

static const Command commands[] = {
    {"help", "[COMMAND]", 0, 1, command_help, "List the commands"},
    {"status", "[json]", 0, 1, command_status, "Show the round and the players"},
    {"say", "TEXT", 1, REST_OF_LINE, command_say, "Tell everyone"},
    {"kick", "NAME", 1, REST_OF_LINE, command_kick, "Remove a player, who may come back"},
    {"ban", "NAME|ADDRESS", 1, REST_OF_LINE, command_ban, "Remove and keep out an address"},
    {"unban", "NAME|ADDRESS", 1, REST_OF_LINE, command_unban, "Lift a ban"},
    {"bans", "", 0, 0, command_bans, "List the bans"},
    {"password", "", 0, 0, command_password, "Print the password as JSON"},
    {"link", "[ADDR|URL] [password]", 0, 2, command_link,
     "Show the link and its QR code, or change them"},
    {"map", "[MAP [MODE]]", 0, REST_OF_LINE, command_map, "Change the map now, or list the maps"},
    {"mode", "MODE", 1, 1, command_mode, "Change the mode now"},
    {"bots", "N", 1, 1, command_bots, "Top the match up to N players"},
    {"start", "", 0, 0, command_start, "Leave the lobby, whether or not everyone is ready"},
    {"lobby", "", 0, 0, command_lobby, "End the round, and call everyone back to the lobby"},
    {"restart", "", 0, 0, command_restart, "Start the round again"},
    {"tune", "[KEY[=VALUE]]", 0, REST_OF_LINE, command_tune, "Change a game number, or list them"},
    {"pause", "", 0, 0, command_pause, "Stop time for everyone"},
    {"resume", "", 0, 0, command_resume, "Start it again"},
    {"step", "[N]", 0, 1, command_step, "Run N ticks at full speed"},
    {"set", "gravity G | wind X Y", 2, 3, command_set, "Change either, in m/s2"},
    {"spawn", "KIND X Y [KEY=VALUE]...", 3, WORDS_MAX, command_spawn, "Add an entity"},
    {"dump", "", 0, 0, command_dump, "Print every entity as JSON"},
    {"exec", "FILE", 1, REST_OF_LINE, command_exec, "Run the commands in a file"},
    {"quit", "", 0, 0, command_quit, "Tell the players, and stop the server"},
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
    buffer_printf(out, "%-31s %s\n", synopsis, command->help);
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
    if (command->most == REST_OF_LINE) {
        arguments->items[0] = words_unquote(text);
        arguments->count = arguments->items[0][0] != '\0';
    } else if (!words_split(text, arguments, error)) {
        return false;
    }
    const bool too_many = command->most != REST_OF_LINE && arguments->count > command->most;
    if (arguments->count < command->least || too_many) {
        return error_set(error, "usage: %s %s", command->name, command->usage);
    }
    return true;
}

bool commands_run(Interpreter *interpreter, char *line, Error *error)
{
    char *text = words_cut_first(line);
    const Command *command = find(line, error);
    Call call = {interpreter, interpreter->target->match, .reply = &interpreter->reply,
                 .error = error};
    return command != NULL && take_arguments(command, text, &call.words, error) &&
           command->run(&call);
}
