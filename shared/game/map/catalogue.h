/* The maps that ship inside the server, for votes and menus. */
#pragma once

#include <stdbool.h>

#include "shared/game/mode.h"

#define CATALOGUE_DEFAULT_MAP "manor"

/* A generated map of a size that suits a handful of players in any mode. */
#define CATALOGUE_RANDOM_MAP "random:48"

typedef struct {
    const char *name;
    const char *summary; /* One short line. */
    ModeId best_mode;
    unsigned modes; /* A bit for each ModeId that it was designed for. */
    int chapter;    /* Its place in the campaign, from 1, or zero. */
} CatalogueEntry;

enum { CAMPAIGN_CHAPTERS = 8 };

int catalogue_count(void);
const CatalogueEntry *catalogue_entry(int index);

/* In any letter case. NULL if no shipped map has that name. */
const CatalogueEntry *catalogue_find(const char *name);

/* It also suits any mode that is played for the same thing as one that it was designed for. */
bool catalogue_suits(const CatalogueEntry *entry, ModeId mode);

const CatalogueEntry *catalogue_chapter(int chapter);

/* The map to play when only a mode is named. `mode_word` may be NULL. */
const char *catalogue_default_map(const char *mode_word);
