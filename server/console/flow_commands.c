/* Commands that decide what runs next. */
#include <limits.h>

#include "server/console/commands.h"
#include "shared/cli/option.h"

bool command_pause(const Call *call)
{
    match_set_paused(call->match, true);
    return call_confirm(call, "paused");
}

bool command_resume(const Call *call)
{
    match_set_paused(call->match, false);
    return call_confirm(call, "resumed");
}

bool command_step(const Call *call)
{
    static const Option count = {.type = OPTION_INTEGER, .most = INT_MAX};
    const char *text = call->words.count > 0 ? call->words.items[0] : "1";
    return option_set(&count, &call->interpreter->steps_left, text, call->error);
}

bool command_exec(const Call *call)
{
    return interpreter_enter_script(call->interpreter, call->words.items[0], call->error);
}

bool command_quit(const Call *call)
{
    call->interpreter->wants_quit = true;
    return call_confirm(call, "stopping");
}
