/* The packets of one client's visit, as text: a line for each, with the tick, `up` or `down`, the
 * channel, and the bytes in hexadecimal. */
#pragma once

#include <stdio.h>

#include "tests/sim/net/rig/rig.h"

typedef struct {
    int tick; /* Of the rig, from its creation. */
    bool up;  /* From the client. */
    Channel channel;
    size_t size;
    uint8_t bytes[TRANSPORT_RELIABLE_BYTES_MAX];
} TranscriptLine;

void transcript_write(FILE *file, const TranscriptLine *line);

/* False at the end. */
bool transcript_read(FILE *file, TranscriptLine *line);

/* The match that was visited. */
MatchOptions transcript_match(void);

int transcript_tick(const Rig *rig);
