/* Decides when the automatic setting gives up high quality. */
#pragma once

#include <stdbool.h>

/* All zero starts at high quality. */
typedef struct {
    float debt_s; /* Grows with each slow frame, and shrinks with each fast one. */
    bool gave_up; /* For good, so that the picture never flickers between the two. */
} Governor;

void governor_note_frame(Governor *governor, float elapsed_s);
