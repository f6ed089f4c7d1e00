#include "server/admin/console.h"
#include "server/admin/commands.h"

#include <string.h>

enum {
    NS_PER_MS = 1000 * 1000,
    SLICE_MS = 2,
    REPLY_PIECE_BYTES = 64 * 1024,
    /* 250 of the longest lines a second take ten seconds to fill what a client may leave unread. */
    BROADCAST_LINE_MS = 4,
    BROADCAST_BURST_MS = 64 * BROADCAST_LINE_MS,
    UNREAD_BYTES_MAX = 256 * 1024,
    READER_CHECK_MS = 10,
};

static void on_work(uv_idle_t *work);

static void on_waited(uv_timer_t *wait)
{
    Console *console = wait->data;
    uv_idle_start(&console->work, on_work);
}

static bool wait_for_reader(Console *console, size_t unread_bytes_max)
{
    const bool behind = console->port.backlog(console->port.context) > unread_bytes_max;
    if (behind) {
        uv_timer_start(&console->wait, on_waited, READER_CHECK_MS, 0);
    }
    return behind;
}

/* False if there is no whole line. */
static bool run_next_line(Console *console)
{
    const size_t unused = (size_t)(console->input.length - console->input_used);
    if (unused == 0) {
        return false;
    }
    char *line = console->input.bytes + console->input_used;
    char *newline = memchr(line, '\n', unused);
    if (newline == NULL && unused <= COMMAND_BYTES_MAX) {
        return false;
    }
    const size_t length = newline != NULL ? (size_t)(newline - line) : unused;
    console->input_used += (int)length + (newline != NULL);
    line[length] = '\0';
    if (!console->skipping_line) {
        interpreter_run(&console->interpreter, line, length);
    }
    console->skipping_line = newline == NULL;
    return true;
}

/* Sends one piece. False if nothing is left. */
static bool send_reply(Console *console)
{
    Buffer *reply = &console->interpreter.reply;
    const int length = min_int(reply->length - console->reply_sent, REPLY_PIECE_BYTES);
    if (length == 0) {
        return false;
    }
    console->port.write(console->port.context, reply->bytes + console->reply_sent, (size_t)length);
    console->reply_sent += length;
    if (console->reply_sent == reply->length) {
        buffer_drop(reply, reply->length);
        console->reply_sent = 0;
    }
    return true;
}

/* The wait comes after the broadcast, so consoles take turns and other commands are not held. */
static bool wait_for_clients(Console *console)
{
    Interpreter *interpreter = &console->interpreter;
    const int lines = interpreter->broadcast_lines;
    interpreter->broadcast_lines = 0;
    if (lines == 0 || match_counters(interpreter->target->match).clients == 0) {
        return false;
    }
    const uint64_t now_ms = uv_now(console->work.loop);
    uint64_t *drained_ms = &console->limiter->drained_ms;
    *drained_ms =
        (*drained_ms > now_ms ? *drained_ms : now_ms) + (uint64_t)lines * BROADCAST_LINE_MS;
    const bool too_fast = *drained_ms > now_ms + BROADCAST_BURST_MS;
    if (too_fast) {
        uv_timer_start(&console->wait, on_waited, *drained_ms - now_ms - BROADCAST_BURST_MS, 0);
    }
    return too_fast;
}

/* Does one small thing. False if something else must happen before the next. */
static bool advance(Console *console)
{
    Interpreter *interpreter = &console->interpreter;
    if (wait_for_reader(console, UNREAD_BYTES_MAX)) {
        return false;
    }
    if (send_reply(console)) {
        return true;
    }
    if (interpreter->suspended || wait_for_clients(console)) {
        return false;
    }
    if (interpreter->wants_quit) {
        if (!wait_for_reader(console, 0)) {
            uv_stop(console->work.loop);
        }
        return false;
    }
    if (interpreter_is_busy(interpreter)) {
        interpreter_carry_on(interpreter);
    } else if (!run_next_line(console)) {
        if (!console->input_ended) {
            console->port.request_input(console->port.context);
        } else if (!wait_for_reader(console, 0)) {
            console->port.finish(console->port.context);
        }
        return false;
    }
    return true;
}

static void on_work(uv_idle_t *work)
{
    /* From the start of this turn of the loop, so that all consoles share one slice. */
    const uint64_t end_ns = (uv_now(work->loop) + SLICE_MS) * NS_PER_MS;
    uv_idle_stop(work);
    while (advance(work->data)) {
        if (uv_hrtime() >= end_ns) {
            uv_idle_start(work, on_work);
            return;
        }
    }
}

static void on_resume(void *context)
{
    Console *console = context;
    if (!uv_is_closing((uv_handle_t *)&console->work)) {
        uv_idle_start(&console->work, on_work);
    }
}

void console_init(Console *console, uv_loop_t *loop, ConsolePort port, BroadcastLimiter *limiter)
{
    *console = (Console){.port = port, .limiter = limiter};
    uv_idle_init(loop, &console->work);
    uv_timer_init(loop, &console->wait);
    console->work.data = console->wait.data = console;
}

void console_begin(Console *console, const CommandContext *target, bool chatty)
{
    console->interpreter = (Interpreter){
        .target = target,
        .run = commands_run,
        .chatty = chatty,
        .loop = console->work.loop,
        .on_resume = on_resume,
        .context = console,
    };
    console->reply_sent = 0;
    console->input_used = 0;
    console->skipping_line = false;
    console->input_ended = false;
    uv_idle_start(&console->work, on_work);
}

void console_release(Console *console)
{
    interpreter_release(&console->interpreter);
    buffer_release(&console->input);
}

void console_take_input(Console *console, const char *bytes, size_t length)
{
    buffer_drop(&console->input, console->input_used);
    console->input_used = 0;
    buffer_add(&console->input, bytes, length);
    uv_idle_start(&console->work, on_work);
}

void console_end_input(Console *console)
{
    console->input_ended = true;
    console_take_input(console, "\n", 1); /* The last line may lack its own. */
}

static void on_allocate(uv_handle_t *stream, size_t suggested, uv_buf_t *space)
{
    (void)suggested;
    Console *console = stream->data;
    *space = uv_buf_init(console->chunk, sizeof console->chunk);
}

static void on_stream_read(uv_stream_t *stream, ssize_t count, const uv_buf_t *space)
{
    if (count == 0) {
        return;
    }
    uv_read_stop(stream);
    Console *console = stream->data;
    const ConsolePort *port = &console->port;
    if (count > 0 && port->take_keys != NULL) {
        port->take_keys(port->context, space->base, (size_t)count);
    } else if (count > 0) {
        console_take_input(console, space->base, (size_t)count);
    } else if (port->recover == NULL || !port->recover(port->context, (int)count)) {
        console_end_input(console);
    }
}

void console_read_stream(Console *console, uv_stream_t *stream)
{
    stream->data = console;
    if (uv_read_start(stream, on_allocate, on_stream_read) < 0) {
        console_end_input(console);
    }
}
