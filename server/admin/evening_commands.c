/* Commands that keep a record of the evening, and end it. */
#include <stdio.h>
#include <stdlib.h>

#include "server/admin/commands.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/platform/log.h"

bool command_results(const Call *call)
{
    const Results *results = &call->interpreter->target->observer->results;
    if (call->words.count == 0) {
        results_write_table(results, call->reply);
    } else if (text_equal_ignoring_case(call->words.items[0], "json")) {
        results_write_json(results, call->reply);
    } else if (text_equal_ignoring_case(call->words.items[0], "csv")) {
        results_write_csv(results, call->reply);
    } else {
        return error_set(call->error, "usage: results [json|csv]");
    }
    return true;
}

typedef struct {
    char pattern[FILE_PATH_BYTES];
    Recorder *recorder;
    Error error;
} Opening;

static void open_recorder(void *state)
{
    Opening *opening = state;
    opening->recorder = recorder_open_next(opening->pattern, &opening->error);
}

static bool is_not_recording(const Call *call)
{
    const Recorder *recorder = call->interpreter->target->observer->recorder;
    return recorder == NULL ||
           error_set(call->error, "already recording to %s", recorder_path(recorder));
}

static bool finish_starting(const Call *call, void *state)
{
    Opening *opening = state;
    Recorder *recorder = opening->recorder;
    *call->error = opening->error;
    free(opening);
    if (recorder == NULL || !is_not_recording(call)) { /* Another console may have been quicker. */
        recorder_close(recorder);
        return false;
    }
    MatchObserver *observer = call->interpreter->target->observer;
    observer->recorder = recorder;
    observer->recording_has_date = false;
    recorder_on_map(recorder, match_stored_map(call->match));
    log_info("recording to %s", recorder_path(recorder));
    return call_confirm(call, "recording to %s", recorder_path(recorder));
}

static bool start_recording(const Call *call, const char *name)
{
    static const Option path = {
        .type = OPTION_TEXT, .value_name = "FILE", .most = FILE_PATH_BYTES - 1};
    const char *pattern = call->interpreter->target->settings->first->record;
    if (call->interpreter->loop == NULL) {
        return error_set(call->error, "this server cannot record");
    }
    if (!is_not_recording(call) ||
        (is_set(name) &&
         (!call_may_name_file(call) || !option_set(&path, (void *)&pattern, name, call->error)))) {
        return false;
    }
    Opening *opening = NEW(Opening);
    (void)snprintf(opening->pattern, sizeof opening->pattern, "%s",
                   is_set(pattern) ? pattern : "sightline-%Y%m%d-%H%M%S.slrec");
    return call_on_pool(call, open_recorder, finish_starting, opening);
}

static void finish_recorder(void *recorder)
{
    recorder_finish(recorder);
}

static bool finish_stopping(const Call *call, void *recorder)
{
    log_info("recorded %s", recorder_path(recorder));
    call_confirm(call, "recorded %s", recorder_path(recorder));
    recorder_close(recorder);
    return true;
}

bool command_record(const Call *call)
{
    char *verb = call->words.items[0];
    const char *name = words_unquote(words_cut_first(verb));
    if (text_equal_ignoring_case(verb, "start")) {
        return start_recording(call, name);
    }
    if (!text_equal_ignoring_case(verb, "stop") || is_set(name)) {
        return error_set(call->error, "usage: record start [FILE], or record stop");
    }
    MatchObserver *observer = call->interpreter->target->observer;
    Recorder *recorder = observer->recorder;
    observer->recorder = NULL;
    return recorder != NULL ? call_on_pool(call, finish_recorder, finish_stopping, recorder)
                            : error_set(call->error, "nothing is being recorded");
}

static void on_drain_check(uv_timer_t *timer)
{
    if (match_is_drained(timer->data)) {
        uv_stop(timer->loop);
    }
}

bool command_drain(const Call *call)
{
    enum { CHECK_MS = 200 }; /* Time for this reply, and the round's result, to reach people. */
    uv_timer_t *check = call->interpreter->target->drain_check;
    match_drain(call->match);
    if (check != NULL && !uv_is_active((uv_handle_t *)check)) {
        check->data = call->match;
        uv_timer_start(check, on_drain_check, CHECK_MS, CHECK_MS);
        match_say(call->match, "The server closes after this round.");
    }
    return call_confirm(call, "stopping after this round");
}
