/* Who leads, and who earned what. Pure. */
#pragma once

#include "client/render/icon.h"
#include "shared/game/view.h"

enum { RANKING_ROWS_MAX = 16, AWARDS_MAX = 4 };

typedef struct {
    int seat;
    int place; /* From 1. Equal scores share a place. */
} Rank;

typedef struct {
    Rank rows[RANKING_ROWS_MAX];
    int count;
    int left_out;
} Ranking;

/* The best `limit` players. The viewer, if further down, takes the last row. */
Ranking ranking_make(const View *view, int limit);

typedef struct {
    const char *title;
    const char *unit; /* What `amount` counts. */
    Icon *icon;
    int seat;
    int amount;
} Award;

/* Returns how many were earned in this round. */
int ranking_awards(const View *view, Award awards[AWARDS_MAX]);
