#include "tests/release/transcript/transcript.h"

#include <stdlib.h>

#include <sodium.h>

enum { LINE_BYTES = 2 * TRANSPORT_RELIABLE_BYTES_MAX + 32 };

void transcript_write(FILE *file, const TranscriptLine *line)
{
    static char hex[LINE_BYTES];
    fprintf(file, "%d %s %d %s\n", line->tick, line->up ? "up" : "down", line->channel,
            sodium_bin2hex(hex, sizeof hex, line->bytes, line->size));
}

bool transcript_read(FILE *file, TranscriptLine *line)
{
    static char text[LINE_BYTES];
    if (fgets(text, sizeof text, file) == NULL) {
        return false;
    }
    char *next = text;
    line->tick = (int)strtol(next, &next, 10);
    line->up = strncmp(next, " up", 3) == 0;
    line->channel = (Channel)strtol(next + strlen(line->up ? " up" : " down"), &next, 10);
    assert_int_equal(sodium_hex2bin(line->bytes, sizeof line->bytes, next, strlen(next), " \r\n",
                                    &line->size, NULL),
                     0);
    return true;
}

MatchOptions transcript_match(void)
{
    MatchOptions options = rig_options("tests/release/0.1/yard.tmx");
    options.tuning.player_run_speed = 4;
    return options;
}

int transcript_tick(const Rig *rig)
{
    return (int)(rig->now_ns / RIG_TICK_NS) - 1;
}
