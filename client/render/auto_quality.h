/* Decides when the automatic setting gives up high quality. */
#pragma once

#include <stdbool.h>

/* All zero starts at high quality. */
typedef struct {
    float debt_s; /* Grows with each slow frame, and shrinks with each fast one. */
    bool gave_up; /* For good, so that the picture never flickers between the two. */
} AutoQuality;

void auto_quality_note_frame(AutoQuality *quality, float elapsed_s);
