/* The console on standard input and output, whether they are a terminal, a pipe or a file. */
#pragma once

#include "server/admin/command_context.h"

typedef struct StdioConsole StdioConsole;

/* At a terminal it takes over the log's sink, so that no line breaks the one being typed. */
StdioConsole *stdio_console_create(uv_loop_t *loop, const CommandContext *target, LogQueue *log,
                                   bool quit_on_eof);

/* Call it once the loop's handles are closed. Accepts NULL. */
void stdio_console_destroy(StdioConsole *stdio);
