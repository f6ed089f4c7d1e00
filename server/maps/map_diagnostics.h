/* Warnings and errors for a map's maker: collecting them, naming objects, suggesting spellings. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "shared/game/map/map.h"

enum {
    NOTES_KEPT_MAX = 24,       /* For the server's log, which has them at every load of the map. */
    NOTES_LISTED_MAX = 100000, /* For a listener: two for each object of the fullest map. */
    NOTE_BYTES = 512,
};

/* All zero is empty. */
typedef struct {
    int count; /* Of `lines`. If there were more than it holds, the last says how many. */
    int total;
    char lines[NOTES_KEPT_MAX][NOTE_BYTES];
    /* Optional. It is given each of the first NOTES_LISTED_MAX. */
    void (*listener)(void *context, const char *line);
    void *context;
} Notes;

/* From now on notes are only counted, so their words need not be worked out. */
static inline bool notes_are_full(const Notes *notes)
{
    return notes->total >= (notes->listener ? NOTES_LISTED_MAX : NOTES_KEPT_MAX);
}

/* The text is cleaned, so it may quote a file. */
__attribute__((format(printf, 2, 3))) void notes_add(Notes *notes, const char *format, ...);

/* Whether it is a slip of the fingers, not a word that means something else. `meant` is in lower
 * case. */
bool spelling_is_near(const char *word, const char *meant);

typedef struct {
    char text[384];
} Advice;

/* "did you mean WORD?" if one of the words is near, and otherwise `lead` and all of them. */
Advice spelling_advise(const char *word, const char *const *words, int count, const char *lead);

enum { MAP_LABEL_BYTES = 96 };

typedef struct {
    char text[MAP_LABEL_BYTES];
} MapLabel;

/* How messages name an object: `treasure "Crown" at (12.5, 3.5)`, in tiles. */
MapLabel map_label(const MapObject *object);

/* Finds the next place, written `(X, Y)` and not in quotes, that a note names, and moves past it.
 */
bool note_next_place(const char **text, Vec2 *place);
