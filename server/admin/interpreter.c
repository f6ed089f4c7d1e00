#include "server/admin/interpreter.h"
#include "shared/base/text.h"
#include <stdarg.h>
#include <stdio.h>

#include <stdlib.h>
#include <string.h>

#include "server/config/match_config.h"
#include "shared/base/memory.h"
#include "shared/game/map/catalogue.h"
#include "shared/platform/text_file.h"

static void leave_script(Interpreter *interpreter)
{
    Script *script = &interpreter->scripts[--interpreter->script_count];
    free(script->path);
    free(script->text);
}

void interpreter_release(Interpreter *interpreter)
{
    while (interpreter->script_count > 0) {
        leave_script(interpreter);
    }
    buffer_release(&interpreter->reply);
}

static bool run_line(Interpreter *interpreter, char *line, size_t length, Error *error)
{
    if (length > COMMAND_BYTES_MAX) {
        return error_set(error, "a command is limited to %d bytes", COMMAND_BYTES_MAX);
    }
    if (strlen(line) != length) {
        return error_set(error, "a command must be UTF-8 text");
    }
    line = words_trim(text_file_skip_mark(line));
    return line[0] == '\0' || line[0] == '#' || interpreter->run(interpreter, line, error);
}

static void report(Interpreter *interpreter, Error *error)
{
    if (interpreter->script_count > 0) {
        const Script *script = &interpreter->scripts[interpreter->script_count - 1];
        error_set(error, "%s:%d: %s", script->path, script->line_number, error->text);
    }
    buffer_printf(&interpreter->reply, "error: %s\n", error->text);
}

void interpreter_run(Interpreter *interpreter, char *line, size_t length)
{
    Error error;
    if (!run_line(interpreter, line, length, &error)) {
        report(interpreter, &error);
    }
}

Interpreter *call_suspend(const Call *call)
{
    call->interpreter->suspended = true;
    return call->interpreter;
}

void interpreter_resume(Interpreter *interpreter, CommandFinish *finish, void *state)
{
    interpreter->suspended = false;
    Error error;
    const Call call = {interpreter, interpreter->target->match, .reply = &interpreter->reply,
                       .error = &error};
    if (!finish(&call, state)) {
        report(interpreter, &error);
    }
    if (interpreter->on_resume != NULL) {
        interpreter->on_resume(interpreter->context);
    }
}

typedef struct {
    uv_work_t request;
    Interpreter *interpreter;
    void (*work)(void *state);
    CommandFinish *finish;
    void *state;
} PoolJob;

static void do_job(uv_work_t *request)
{
    const PoolJob *job = request->data;
    job->work(job->state);
}

static void on_job_done(uv_work_t *request, int status)
{
    (void)status;
    PoolJob *job = request->data;
    interpreter_resume(job->interpreter, job->finish, job->state);
    free(job);
}

bool call_on_pool(const Call *call, void (*work)(void *state), CommandFinish *finish, void *state)
{
    if (call->interpreter->loop == NULL) {
        work(state);
        return finish(call, state);
    }
    PoolJob *job = NEW(PoolJob);
    *job = (PoolJob){{.data = job}, call_suspend(call), work, finish, state};
    uv_queue_work(call->interpreter->loop, &job->request, do_job, on_job_done);
    return true;
}

bool interpreter_is_busy(const Interpreter *interpreter)
{
    return interpreter->suspended || interpreter->steps_left > 0 || interpreter->script_count > 0;
}

void interpreter_carry_on(Interpreter *interpreter)
{
    if (interpreter->steps_left > 0) {
        interpreter->steps_left--;
        ticker_step(interpreter->target->ticker);
        return;
    }
    Script *script = &interpreter->scripts[interpreter->script_count - 1];
    char *line = text_file_next_line(&script->rest);
    if (line == NULL) {
        leave_script(interpreter);
        return;
    }
    script->line_number++;
    interpreter_run(interpreter, line, strlen(line));
}

bool interpreter_enter_script(Interpreter *interpreter, const char *path, char *text, Error *error)
{
    if (interpreter->script_count == SCRIPT_DEPTH_MAX) {
        /* All of them end, or a script that ran itself twice would multiply. */
        for (int i = 0; i < SCRIPT_DEPTH_MAX; i++) {
            interpreter->scripts[i].rest += strlen(interpreter->scripts[i].rest);
        }
        free(text);
        return error_set(error, "scripts are nested more than %d deep", SCRIPT_DEPTH_MAX);
    }
    const size_t path_bytes = strlen(path) + 1;
    interpreter->scripts[interpreter->script_count++] = (Script){
        .path = memcpy(NEW_ARRAY(char, path_bytes), path, path_bytes),
        .text = text,
        .rest = text,
    };
    return true;
}

bool call_may_name_file(const Call *call)
{
    return call->interpreter->caller == NULL ||
           error_set(call->error, "a command from afar may not name a file");
}

bool call_may_name_map(const Call *call, const char *map)
{
    return catalogue_find(map) != NULL || map_name_is_generated(map) || call_may_name_file(call) ||
           error_set(call->error, "no shipped map is named '%s', and %s", map, call->error->text);
}

bool call_confirm(const Call *call, const char *format, ...)
{
    if (call->interpreter->chatty) {
        char line[512];
        va_list values;
        va_start(values, format);
        (void)vsnprintf(line, sizeof line, format, values);
        va_end(values);
        text_copy(line, sizeof line, line);
        buffer_printf(call->reply, "%s\n", line);
    }
    return true;
}
