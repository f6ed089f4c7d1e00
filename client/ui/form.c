#include "client/ui/form.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#include "shared/base/require.h"
#include "shared/base/text.h"
#include "shared/math/hash.h"
#include "shared/math/scalar.h"

enum { FOCUS_NONE = -1 };

/* A row is known by its label. Two lines of a table may share that, but not their second cell. */
static uint64_t row_key(const Row *row)
{
    size_t cell_count = row->kind == ROW_ENTRY ? 2 : 1;
    return hash_bytes(HASH_START, row->cells, cell_count * FORM_CELL_BYTES) | 1;
}

void form_begin(Form *form, Gesture gesture)
{
    form->row_count = 0;
    form->gesture = gesture;
    if (form->focus_key == 0 && gesture.kind == GESTURE_NONE) {
        form->focus = FOCUS_NONE;
    }
}

/* The row that had the focus, or if it has gone, the nearest that can take it. */
static int find_focus(const Form *form)
{
    int found = FOCUS_NONE;
    for (int i = 0; i < form->row_count; i++) {
        if (!row_takes_focus(&form->rows[i])) {
            continue;
        }
        if (row_key(&form->rows[i]) == form->focus_key) {
            return i;
        }
        if (found == FOCUS_NONE || found < form->focus) {
            found = i;
        }
    }
    return found;
}

void form_end(Form *form)
{
    form->gesture = (Gesture){0};
    form->focus = find_focus(form);
}

uint64_t form_hash(const Form *form)
{
    uint64_t hash = HASH_START;
    for (const Row *row = form->rows; row < form->rows + form->row_count; row++) {
        hash = hash_bytes(hash, &row->fraction, sizeof row->fraction);
        hash = hash_bytes(hash, row->text, strlen(row->text) + 1);
        for (int cell = 0; cell < FORM_CELLS_MAX; cell++) {
            hash = hash_bytes(hash, row->cells[cell], strlen(row->cells[cell]) + 1);
        }
    }
    return hash;
}

bool form_has_field(const Form *form)
{
    for (int i = 0; i < form->row_count; i++) {
        if (form->rows[i].kind == ROW_FIELD) {
            return true;
        }
    }
    return false;
}

const Row *form_focused_row(const Form *form)
{
    return form->focus >= 0 && form->focus < form->row_count ? &form->rows[form->focus] : NULL;
}

void form_set_focus(Form *form, int row)
{
    form->focus = row;
    form->focus_key = row_key(&form->rows[row]);
}

void form_prefer(Form *form)
{
    if (form->focus == FOCUS_NONE) {
        form->focus = form->row_count - 1;
    }
}

static Row *add_row(Form *form, RowKind kind, const char *label, const char *value)
{
    Row *row = &form->rows[form->row_count];
    form->row_count = min_int(form->row_count + 1, FORM_ROWS_MAX);
    *row = (Row){.kind = kind};
    text_copy(row->cells[0], FORM_CELL_BYTES, label);
    text_copy(row->cells[1], FORM_CELL_BYTES, value);
    return row;
}

static Gesture gesture_on(const Form *form, const Row *row)
{
    return row - form->rows == form->focus ? form->gesture : (Gesture){0};
}

void form_title(Form *form, FormStyle style, const char *title)
{
    form->style = style;
    text_copy(form->title, sizeof form->title, title);
}

void form_note(Form *form, Tone tone, const char *format, ...)
{
    Row *row = add_row(form, ROW_NOTE, "", "");
    row->tone = tone;
    va_list values;
    va_start(values, format);
    vsnprintf(row->text, sizeof row->text, format, values);
    va_end(values);
}

void form_help(Form *form, const char *format, ...)
{
    REQUIRE(form->row_count > 0);
    va_list values;
    va_start(values, format);
    vsnprintf(form->rows[form->row_count - 1].text, FORM_TEXT_BYTES, format, values);
    va_end(values);
}

void form_progress(Form *form, float fraction)
{
    add_row(form, ROW_PROGRESS, "", "")->fraction = fraction;
}

void form_picture(Form *form, float height, PicturePainter *paint, const void *subject)
{
    Row *row = add_row(form, ROW_PICTURE, "", "");
    row->fraction = height;
    row->paint = paint;
    row->subject = subject;
}

bool form_toned_button(Form *form, Tone tone, const char *label)
{
    Row *row = add_row(form, ROW_BUTTON, label, "");
    row->tone = tone;
    return gesture_on(form, row).kind == GESTURE_CHOOSE;
}

bool form_button(Form *form, const char *label)
{
    return form_toned_button(form, TONE_PLAIN, label);
}

static Row *add_table_row(Form *form, RowKind kind, const char *const *cells)
{
    Row *row = add_row(form, kind, "", "");
    for (int i = 0; i < form->column_count; i++) {
        text_copy(row->cells[i], FORM_CELL_BYTES, cells[i]);
    }
    return row;
}

void form_table(Form *form, const char *const *headings, const float *starts, int column_count)
{
    REQUIRE(column_count <= FORM_CELLS_MAX);
    form->column_starts = starts;
    form->column_count = column_count;
    if (headings != NULL) {
        add_table_row(form, ROW_HEADINGS, headings);
    }
}

void form_line(Form *form, const char *const *cells)
{
    add_table_row(form, ROW_LINE, cells);
}

bool form_entry(Form *form, const char *const *cells)
{
    return gesture_on(form, add_table_row(form, ROW_ENTRY, cells)).kind == GESTURE_CHOOSE;
}

int form_stepper(Form *form, const char *label, const char *value)
{
    Gesture gesture = gesture_on(form, add_row(form, ROW_STEPPER, label, value));
    return gesture.kind == GESTURE_CHOOSE ? 1 : gesture.step;
}

bool form_choice(Form *form, const char *label, int *index, const char *const *names, int count)
{
    int step = form_stepper(form, label, names[*index]);
    *index = (*index + step + count) % count;
    return step != 0;
}

bool form_toggle(Form *form, const char *label, bool *on)
{
    Row *row = add_row(form, ROW_TOGGLE, label, *on ? "On" : "Off");
    row->fraction = *on;
    GestureKind gesture = gesture_on(form, row).kind;
    bool flipped = gesture == GESTURE_CHOOSE || gesture == GESTURE_STEP;
    *on = *on != flipped;
    return flipped;
}

bool form_slider(Form *form, const char *label, int *value, int most, int step)
{
    Row *row = add_row(form, ROW_SLIDER, label, "");
    snprintf(row->cells[1], FORM_CELL_BYTES, "%d", *value);
    row->fraction = (float)*value / (float)most;
    Gesture gesture = gesture_on(form, row);
    int before = *value;
    if (gesture.kind == GESTURE_SLIDE) {
        *value = (int)roundf(gesture.fraction * (float)most / (float)step) * step;
    }
    *value = clamp_int(*value + gesture.step * step, 0, most);
    return *value != before;
}

bool form_field(Form *form, const char *label, TextField *field, const char *placeholder)
{
    Row *row = add_row(form, ROW_FIELD, label, placeholder);
    row->field = field;
    Gesture gesture = gesture_on(form, row);
    if (gesture.kind == GESTURE_TYPE) {
        text_field_handle_event(field, gesture.typing);
    }
    return gesture.kind == GESTURE_CHOOSE;
}

bool form_secret_field(Form *form, const char *label, TextField *field, const char *placeholder)
{
    bool entered = form_field(form, label, field, placeholder);
    form->rows[form->row_count - 1].secret = true;
    return entered;
}

Sentence sentence_from(const char *text)
{
    Sentence sentence;
    text_copy(sentence.text, sizeof sentence.text, text);
    if (sentence.text[0] >= 'a' && sentence.text[0] <= 'z') {
        sentence.text[0] += 'A' - 'a';
    }
    return sentence;
}
