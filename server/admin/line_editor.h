/* Editing, history and completion at a terminal, by libedit. It never touches the terminal's bytes
 * itself: keys are fed to it, and what it draws joins the log's queue, so nothing can block. */
#pragma once

#include "server/io/log_queue.h"
#include "server/match/match.h"
#include "shared/platform/buffer.h"

enum { LINE_EDITOR_HISTORY_MAX = 500 };

typedef struct LineEditor LineEditor;

/* NULL unless all three standard streams are a capable terminal, and we are in its foreground. */
LineEditor *line_editor_create(uv_loop_t *loop, AsyncWriter *terminal, Match *match);

/* Leaves the terminal as it was. Call it once the loop's handles are closed. Accepts NULL. */
void line_editor_destroy(LineEditor *editor);

/* Adds each line that is finished to `lines`. False at Ctrl+D. */
bool line_editor_take_keys(LineEditor *editor, const char *keys, size_t length, Buffer *lines);

/* Writes above the line that is being typed. */
void line_editor_print(LineEditor *editor, const char *text, size_t length);
