/* What must hold whatever the input was. Each aborts if it does not. */
#pragma once

#include <stddef.h>

#include "shared/game/view.h"
#include "shared/sim/world.h"

/* UTF-8 with no control codes, so that it is safe on a terminal. */
void expect_clean_text(const char *text);

/* The same, but for line ends. */
void expect_clean_lines(const char *text);

void expect_sound_world(const World *world);

/* All that a renderer or a bot takes on trust. */
void expect_sound_view(const View *view);

/* A LogSink that keeps nothing. */
void expect_clean_log_line(void *context, const char *line, size_t length);
