#include "server/admin/command_queue.h"

#include <stdlib.h>
#include <string.h>

#include "protocol/messages/message.h"
#include "server/admin/console.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/platform/log.h"
#include "shared/platform/text_file.h"

typedef struct {
    AdminCaller caller; /* All zero for the server itself. */
    char line[ADMIN_TEXT_BYTES_MAX + 1];
} Queued;

struct CommandQueue {
    const CommandContext *target;
    Console console;
    BroadcastLimiter limiter;
    Queued items[COMMAND_QUEUE_MAX]; /* A ring, whose first is running. */
    int first;
    int count;
    size_t reply_bytes;
};

static void begin_first(CommandQueue *queue)
{
    const Queued *item = &queue->items[queue->first];
    queue->reply_bytes = 0;
    console_begin(&queue->console, queue->target, true);
    queue->console.interpreter.caller = item->caller.id != 0 ? &item->caller : NULL;
}

static void request_input(void *context)
{
    CommandQueue *queue = context;
    const char *line = queue->items[queue->first].line;
    console_take_input(&queue->console, line, strlen(line));
    console_end_input(&queue->console);
}

static void log_reply(const char *bytes, size_t length)
{
    Buffer text = {0};
    buffer_add(&text, bytes, length);
    char *rest = text.bytes;
    for (char *line; (line = text_file_next_line(&rest)) != NULL;) {
        log_info("reload: %s", line);
    }
    buffer_release(&text);
}

static void write_reply(void *context, const char *bytes, size_t length)
{
    CommandQueue *queue = context;
    const uint64_t id = queue->items[queue->first].caller.id;
    queue->reply_bytes += length;
    if (id == 0) {
        log_reply(bytes, length);
    } else if (queue->reply_bytes <= REMOTE_REPLY_BYTES_MAX) {
        match_answer_admin(queue->target->match, id, bytes, length, false);
    }
}

/* No caller may hold up the next. One who does not read is dropped, as any slow client is. */
static size_t backlog(void *context)
{
    (void)context;
    return 0;
}

static void finish(void *context)
{
    CommandQueue *queue = context;
    const char *end = queue->reply_bytes > REMOTE_REPLY_BYTES_MAX
                          ? "\nerror: the rest of the reply is too long to send from afar\n"
                          : "";
    match_answer_admin(queue->target->match, queue->items[queue->first].caller.id, end, strlen(end),
                       true);
    console_release(&queue->console);
    queue->first = (queue->first + 1) % COMMAND_QUEUE_MAX;
    if (--queue->count > 0) {
        begin_first(queue);
    }
}

CommandQueue *command_queue_create(uv_loop_t *loop, const CommandContext *target)
{
    CommandQueue *queue = NEW(CommandQueue);
    queue->target = target;
    const ConsolePort port = {queue, request_input, write_reply, backlog, finish, NULL, NULL};
    console_init(&queue->console, loop, port, &queue->limiter);
    return queue;
}

void command_queue_destroy(CommandQueue *queue)
{
    if (queue != NULL) {
        console_release(&queue->console);
        free(queue);
    }
}

bool command_queue_add(CommandQueue *queue, const AdminCaller *caller, const char *line)
{
    if (queue->count == COMMAND_QUEUE_MAX) {
        return false;
    }
    Queued *item = &queue->items[(queue->first + queue->count++) % COMMAND_QUEUE_MAX];
    item->caller = caller != NULL ? *caller : (AdminCaller){0};
    text_copy(item->line, sizeof item->line, line);
    if (queue->count == 1) {
        begin_first(queue);
    }
    return true;
}
