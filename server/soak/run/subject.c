#include "server/soak/run/subject.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "server/soak/report/report.h"
#include "server/soak/run/child.h"
#include "server/soak/troupe/troupe.h"
#include "shared/base/memory.h"
#include "shared/platform/process.h"

enum {
    START_WAIT_S = 60, /* The largest map, under a sanitizer, on a busy machine. */
    ANSWER_WAIT_S = 10,
    LAST_WORDS_BYTES = 800,
    ARGUMENTS_MAX = 26 + 2 * OPTION_LIST_MAX,
};

struct Subject {
    uv_loop_t *loop;
    Results *results;
    Child *child;
    FILE *log_file;
    int log_errno; /* Of the last write that failed. */
    char last_words[LAST_WORDS_BYTES];
    json_t *status;
    uint64_t asked_ns;
    bool owes_answer;
    bool settled; /* When it was last asked. */
    bool has_start_memory;
    bool has_failed;
};

typedef struct {
    const char *items[ARGUMENTS_MAX];
    int count;
    char numbers[3][24];
    int number_count;
} CommandLine;

static void add_flag(CommandLine *line, const char *flag, const char *value)
{
    line->items[line->count++] = flag;
    if (value) {
        line->items[line->count++] = value;
    }
}

static void add_number(CommandLine *line, const char *flag, uint64_t number)
{
    char *text = line->numbers[line->number_count++];
    snprintf(text, sizeof line->numbers[0], "%" PRIu64, number);
    add_flag(line, flag, text);
}

static void add_flags(CommandLine *line, const Plan *plan, const char *recording)
{
    const Settings *settings = plan->settings;
    add_flag(line, "--bind", "127.0.0.1");
    add_flag(line, "--port", "0");
    add_flag(line, "--quit-on-eof", NULL);
    add_flag(line, "--bans", "");
    add_flag(line, "--password", ""); /* Or it would take one from the environment. */
    add_flag(line, "--check-invariants", NULL);
    add_number(line, "--max-clients", (uint64_t)plan_max_clients(plan));
    add_number(line, "--seed", plan->seed);
    add_flag(line, "--map", plan->map);
    if (plan->has_mode) {
        add_flag(line, "--mode", mode_name(plan->mode));
    }
    if (settings->enemies != UNNAMED) {
        add_number(line, "--enemies", (uint64_t)settings->enemies);
    }
    for (int i = 0; i < settings->tune.count; i++) {
        add_flag(line, "--tune", settings->tune.items[i]);
    }
    if (recording[0]) {
        add_flag(line, "--record", recording);
    }
}

static Spread read_spread(const json_t *status, const char *key)
{
    const json_t *spread = json_object_get(status, key);
    return (Spread){report_number(spread, "p50"), report_number(spread, "p99"),
                    report_number(spread, "max")};
}

static void on_output(void *context, const char *line)
{
    Subject *subject = context;
    json_t *status = json_loads(line, 0, NULL);
    if (!status) {
        return;
    }
    json_decref(subject->status);
    subject->status = status;
    subject->owes_answer = false;
    ServerFigures *figures = &subject->results->server;
    figures->known = true;
    figures->tick_us = read_spread(status, "tick_us");
    figures->lateness_us = read_spread(status, "lateness_us");
    figures->rss.end_kib = report_number(status, "rss_kib");
    figures->heap.end_kib = report_number(status, "heap_kib");
    if (!subject->has_start_memory) {
        results_mark_start_memory(subject->results);
        subject->has_start_memory = subject->settled;
    }
}

/* Keeps as many of the latest lines as fit. */
static void on_log(void *context, const char *line)
{
    static const char separator[] = " | ";
    Subject *subject = context;
    if (subject->log_file &&
        (fprintf(subject->log_file, "%s\n", line) < 0 || fflush(subject->log_file) != 0)) {
        subject->log_errno = errno;
    }
    char *words = subject->last_words;
    while (words[0] && strlen(words) + sizeof separator + strlen(line) > LAST_WORDS_BYTES) {
        const char *next = strstr(words, separator);
        next = next ? next + strlen(separator) : "";
        memmove(words, next, strlen(next) + 1);
    }
    size_t length = strlen(words);
    snprintf(words + length, LAST_WORDS_BYTES - length, "%s%s", length ? separator : "", line);
}

static void send_command(Subject *subject, const char *command)
{
    child_send(subject->child, command);
    subject->asked_ns = uv_hrtime();
    subject->owes_answer = true;
}

static bool has_waited(const Subject *subject, int wait_s)
{
    return uv_hrtime() > subject->asked_ns + (uint64_t)wait_s * NS_PER_S;
}

/* The caller's loop has a timer running, so each turn is short. */
static void await_answer(Subject *subject, int wait_s)
{
    while (subject->owes_answer && !child_ending(subject->child) && !has_waited(subject, wait_s)) {
        uv_run(subject->loop, UV_RUN_ONCE);
    }
}

static bool check_health(Subject *subject)
{
    if (subject->owes_answer) { /* It may have answered while we were the slow one. */
        uv_run(subject->loop, UV_RUN_NOWAIT);
    }
    const char *ending = child_ending(subject->child);
    bool hung = subject->owes_answer && has_waited(subject, ANSWER_WAIT_S);
    if (!subject->has_failed && (ending || hung)) {
        subject->has_failed = true;
        findings_add(&subject->results->findings, ending ? "server_crashed" : "server_hung",
                     (Tick)report_number(subject->status, "tick"),
                     "the server %s. Its log ends: %s", ending ? ending : "has stopped answering",
                     subject->last_words);
    }
    return !subject->has_failed;
}

static void collect_violations(Subject *subject)
{
    const json_t *violations = json_object_get(subject->status, "violations");
    for (size_t i = 0; i < json_array_size(violations); i++) {
        const json_t *violation = json_array_get(violations, i);
        findings_add(&subject->results->findings, report_string(violation, "invariant"),
                     (Tick)report_number(violation, "tick"), "%s",
                     report_string(violation, "detail"));
    }
}

static void destroy(Subject *subject)
{
    if (subject->child) {
        child_destroy(subject->child);
    }
    if (subject->log_file) {
        fclose(subject->log_file);
    }
    json_decref(subject->status);
    free(subject);
}

Subject *subject_start(uv_loop_t *loop, const Plan *plan, const RunFiles *files, Results *results,
                       Error *error)
{
    char program[FILE_PATH_BYTES];
    if (!process_find_sibling("sightline-server", program, sizeof program, error)) {
        return NULL;
    }
    const char *log_path = files->server_log.text;
    FILE *log_file = log_path[0] ? fopen(log_path, "we") : NULL;
    if (log_path[0] && !log_file) {
        error_set(error, "cannot write %s: %s", log_path, strerror(errno));
        return NULL;
    }
    Subject *subject = NEW(Subject);
    *subject = (Subject){.loop = loop, .results = results, .log_file = log_file};
    CommandLine line = {.items = {program}, .count = 1};
    add_flags(&line, plan, files->recording.text);
    subject->child = child_start(loop, line.items, (ChildHooks){subject, on_output, on_log}, error);
    if (subject->child) {
        send_command(subject, "status json\n");
        await_answer(subject, START_WAIT_S);
        error_set(error, "the server did not start: %s", subject->last_words);
    }
    if (!subject->status) {
        destroy(subject);
        return NULL;
    }
    return subject;
}

void subject_finish(Subject *subject)
{
    await_answer(subject, ANSWER_WAIT_S);
    if (check_health(subject)) {
        send_command(subject, "status json\n");
        await_answer(subject, ANSWER_WAIT_S);
    }
    if (check_health(subject)) {
        send_command(subject, "quit\n");
        await_answer(subject, ANSWER_WAIT_S);
    }
    if (!child_ended_well(subject->child)) {
        check_health(subject);
    }
    collect_violations(subject);
    if (subject->log_errno != 0) {
        findings_add(&subject->results->findings, "output_lost", 0, "cannot write %s: %s",
                     OUT_SERVER_LOG, strerror(subject->log_errno));
    }
    destroy(subject);
}

Address subject_address(const Subject *subject)
{
    return (Address){IP_LOOPBACK, (uint16_t)report_number(subject->status, "port")};
}

bool subject_watch(Subject *subject, bool settled)
{
    if (!subject->owes_answer && has_waited(subject, 1)) {
        subject->settled = settled;
        send_command(subject, "status json\n");
    }
    return check_health(subject);
}
