/* A menu, as a list of rows. A screen describes its form afresh whenever it is asked, with one call
 * for each row, and each call returns what the player has just done to that row:
 *
 *     form_title(form, FORM_PANEL, "Settings");
 *     form_toggle(form, "Full screen", &settings->fullscreen);
 *     if (form_button(form, "Controls")) { ... }
 *
 * Layout and input (form_layout.h) and drawing (form_draw.h) work from the rows. */
#pragma once

#include <stdint.h>
#include <stdio.h>

#include "client/canvas/canvas.h"
#include "client/canvas/rect.h"
#include "client/input/text_field.h"

enum {
    FORM_ROWS_MAX = 160, /* Rows past this are left out. */
    FORM_CELLS_MAX = 6,
    FORM_CELL_BYTES = 96,
    FORM_TEXT_BYTES = 640,
};

typedef enum {
    FORM_PANEL,
    FORM_WIDE_PANEL,
    FORM_TITLE_PAGE, /* Large buttons down the left of the screen, with no panel. */
} FormStyle;

typedef enum {
    ROW_NOTE,
    ROW_PROGRESS,
    ROW_HEADINGS,
    ROW_LINE,
    ROW_PICTURE,
    /* These can take the focus. */
    ROW_BUTTON,
    ROW_ENTRY,
    ROW_TOGGLE,
    ROW_STEPPER,
    ROW_SLIDER,
    ROW_FIELD,
} RowKind;

typedef enum {
    TONE_PLAIN,
    TONE_QUIET,
    TONE_STRONG, /* What the player came for. */
    TONE_WARNING,
} Tone;

typedef void PicturePainter(Canvas *canvas, Rect area, const void *subject);

typedef struct {
    RowKind kind;
    Tone tone;
    char text[FORM_TEXT_BYTES]; /* A note's words, or the help that shows while in focus. */
    char cells[FORM_CELLS_MAX][FORM_CELL_BYTES]; /* The label, then the value; or a table's line. */
    float fraction;
    const TextField *field;
    bool secret;
    PicturePainter *paint; /* A picture's, which `fraction` gives the height of. */
    const void *subject;
    Rect rect; /* Empty while scrolled out of sight. */
} Row;

typedef enum {
    GESTURE_NONE,
    GESTURE_CHOOSE,
    GESTURE_STEP,
    GESTURE_SLIDE,
    GESTURE_TYPE,
    GESTURE_BACK,
} GestureKind;

/* What the player does to the row in focus. */
typedef struct {
    GestureKind kind;
    int step;       /* -1 or 1. */
    float fraction; /* Of a slider. */
    const PlatformEvent *typing;
} Gesture;

/* All zero is a new, empty form. */
typedef struct {
    FormStyle style;
    char title[FORM_CELL_BYTES];
    Row rows[FORM_ROWS_MAX + 1]; /* The spare one takes whatever is left out. */
    int row_count;
    const float *column_starts; /* Of a table, as fractions of the row's width. */
    int column_count;

    Gesture gesture;
    int focus;
    uint64_t focus_key; /* Zero until the player has chosen a row. */
    bool dragging;
    bool by_touch; /* The owner keeps it current. */
    bool finger_is_down;
    bool finger_has_moved;
    Vec2 finger; /* Where it came down, or where it last scrolled a row. */
    bool compact;
    int first_shown;
    bool scrolled_by_hand;

    Rect panel;
    Rect header;
    Rect body;
    Rect help;
    int shown_count;
} Form;

/* Whoever runs a screen wraps its description in these two. */
void form_begin(Form *form, Gesture gesture);
void form_end(Form *form);

void form_title(Form *form, FormStyle style, const char *title);

__attribute__((format(printf, 3, 4))) void form_note(Form *form, Tone tone, const char *format,
                                                     ...);

/* A negative fraction shows activity, with no end in sight. */
void form_progress(Form *form, float fraction);

/* It shrinks to fit a low screen. The subject is borrowed. */
void form_picture(Form *form, float height, PicturePainter *paint, const void *subject);

/* True when it is chosen. */
bool form_button(Form *form, const char *label);
bool form_toned_button(Form *form, Tone tone, const char *label);

/* Starts a table. `starts` is borrowed. With no `headings` the table has no heading row. */
void form_table(Form *form, const char *const *headings, const float *starts, int column_count);

/* A line that is only read, and one that can be chosen. */
void form_line(Form *form, const char *const *cells);
bool form_entry(Form *form, const char *const *cells);

/* Returns the step that the player took from the value shown: -1, 0 or 1. */
int form_stepper(Form *form, const char *label, const char *value);

/* These three are true when they change the value. A choice wraps round. */
bool form_choice(Form *form, const char *label, int *index, const char *const *names, int count);
bool form_toggle(Form *form, const char *label, bool *on);
bool form_slider(Form *form, const char *label, int *value, int most, int step);

/* True when Enter is pressed in it. The field is borrowed. */
bool form_field(Form *form, const char *label, TextField *field, const char *placeholder);
bool form_secret_field(Form *form, const char *label, TextField *field, const char *placeholder);

/* Explains the row above, while that has the focus. */
__attribute__((format(printf, 2, 3))) void form_help(Form *form, const char *format, ...);

/* Gives the row above the focus, until the player moves it. */
void form_prefer(Form *form);

static inline bool row_takes_focus(const Row *row)
{
    return row->kind >= ROW_BUTTON;
}

/* Changes with what the rows say. */
uint64_t form_hash(const Form *form);

bool form_has_field(const Form *form);

/* NULL if no row can take the focus. */
const Row *form_focused_row(const Form *form);

/* The focus then stays with that row, even as others come and go above it. */
void form_set_focus(Form *form, int row);

typedef struct {
    char text[FORM_TEXT_BYTES];
} Sentence;

/* Errors and names are written for logs, in lower case. On screen they start with a capital. */
Sentence sentence_from(const char *text);
