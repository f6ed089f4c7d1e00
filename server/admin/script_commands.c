/* The commands that scripts steer with: pause, resume, step, exec and quit. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "server/admin/commands.h"
#include "shared/base/memory.h"
#include "shared/platform/option.h"
#include "shared/platform/text_file.h"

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
    /* Commands from afar share one queue, which a long step would hold up. */
    enum { REMOTE_STEPS_MAX = 3600 };
    const bool is_remote = call->interpreter->caller != NULL;
    const Option count = {.type = OPTION_INTEGER, .most = is_remote ? REMOTE_STEPS_MAX : INT_MAX};
    const char *text = call->words.count > 0 ? call->words.items[0] : "1";
    return option_set(&count, &call->interpreter->steps_left, text, call->error);
}

typedef struct {
    bool succeeded;
    FileData text;
    Error error;
    char path[];
} Reading;

static void read_script(void *state)
{
    Reading *reading = state;
    reading->succeeded =
        text_file_read(reading->path, SCRIPT_BYTES_MAX, &reading->text, &reading->error);
}

static bool finish_exec(const Call *call, void *state)
{
    Reading *reading = state;
    const bool entered = reading->succeeded
                             ? interpreter_enter_script(call->interpreter, reading->path,
                                                        reading->text.bytes, call->error)
                             : error_set(call->error, "%s", reading->error.text);
    free(reading);
    return entered;
}

bool command_exec(const Call *call)
{
    if (!call_may_name_file(call)) {
        return false;
    }
    const size_t path_bytes = strlen(call->words.items[0]) + 1;
    Reading *reading = memory_alloc(1, sizeof(Reading) + path_bytes);
    memcpy(reading->path, call->words.items[0], path_bytes);
    return call_on_pool(call, read_script, finish_exec, reading);
}

bool command_quit(const Call *call)
{
    call->interpreter->wants_quit = true;
    return call_confirm(call, "stopping");
}
