/* Text on the canvas: any UTF-8 in either direction, drawn at the screen's real resolution. */
#pragma once

#include <stddef.h>

#include "client/canvas/canvas.h"

typedef enum { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Align;

typedef struct {
    float size; /* Of the em. Body text is about 15. */
    Color color;
    Align align;
    bool bold;
    bool shadow;     /* For text that has no panel behind it. */
    float tracking;  /* Added between letters. */
    float max_width; /* A longer line ends in an ellipsis, or is wrapped. Zero is no limit. */
    /* Its first letter sets its direction. Otherwise it runs right to left only if every letter
     * does. */
    bool players_words;
} LabelStyle;

/* From one wrapped line to the next, in sizes. */
#define LABEL_LINE_HEIGHT 1.4F

/* `at.y` is the middle of the capitals, so that text centres on a row. Returns the width. */
float label_draw(Canvas *canvas, Vec2 at, LabelStyle style, const char *text);

__attribute__((format(printf, 4, 5))) float label_print(Canvas *canvas, Vec2 at, LabelStyle style,
                                                        const char *format, ...);

/* What label_draw would return. */
float label_width(Canvas *canvas, LabelStyle style, const char *text);

/* From the line's left end to a caret that is `caret` bytes into it. In a line of both directions,
 * it counts the width before the caret from the side on which the line starts. */
float label_caret_offset(Canvas *canvas, LabelStyle style, const char *text, size_t caret);

/* Breaks at '\n', at spaces, and inside a word that is wider than `max_width`. `at` is that of the
 * first line. Returns the height of all the lines. */
float label_draw_wrapped(Canvas *canvas, Vec2 at, LabelStyle style, const char *text);
float label_wrapped_height(Canvas *canvas, LabelStyle style, const char *text);
