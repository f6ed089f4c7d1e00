/* Whom a command means: a name in any letter case, an id, or the start of just one name. */
#pragma once

#include "server/match/match.h"

typedef struct {
    MatchPlayer player;
    bool has_left; /* Only a whole name finds one who has. */
    char *rest;    /* What follows, trimmed. */
} Who;

/* Reads the start of trimmed text. Without quotes, the longest run of words that is a name wins. */
bool who_read(Match *match, char *text, Who *who, Error *error);

/* The same, for a person who is still in the match. */
bool who_read_guest(Match *match, char *text, Who *who, Error *error);
