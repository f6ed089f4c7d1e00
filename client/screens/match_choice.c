#include "client/screens/match_choice.h"

#include <stdio.h>
#include <string.h>

#include "shared/base/text.h"
#include "shared/game/map/catalogue.h"

static bool is_file(const MatchChoice *choice, int index)
{
    return index > catalogue_count() && index <= catalogue_count() + choice->files.count;
}

static int own_index(const MatchChoice *choice)
{
    return catalogue_count() + 1 + choice->files.count;
}

/* The generator builds no stations. */
static unsigned generated_modes(void)
{
    unsigned modes = 0;
    for (ModeId mode = 0; mode < MODE_COUNT; mode++) {
        modes |= (mode_info(mode)->uses & FEATURE_STATIONS) == 0 ? 1U << mode : 0;
    }
    return modes;
}

/* Only the server reads a file, so it is offered for every mode. */
static CatalogueEntry map_at(const MatchChoice *choice, int index)
{
    if (index < catalogue_count()) {
        return *catalogue_entry(index);
    }
    if (index == catalogue_count()) {
        return (CatalogueEntry){CATALOGUE_RANDOM_MAP, "A map that nobody has seen before",
                                .modes = generated_modes()};
    }
    if (is_file(choice, index)) {
        return (CatalogueEntry){choice->files.names[index - catalogue_count() - 1],
                                "A file in your maps folder", .modes = ~0U};
    }
    return (CatalogueEntry){NULL, "The map that you are on", .modes = ~0U};
}

/* The first map, if none has that name. */
static int map_index(const MatchChoice *choice, const char *name)
{
    for (int i = 0; i < own_index(choice); i++) {
        const char *known = map_at(choice, i).name;
        if (is_file(choice, i) ? strcmp(known, name) == 0 : text_equal_ignoring_case(known, name)) {
            return i;
        }
    }
    return 0;
}

/* Takes one step, if any, and then as many more as it needs to reach a map that suits. */
static void step_map(MatchChoice *choice, int step)
{
    int count = own_index(choice) + (choice->own_map[0] != '\0');
    choice->map = (choice->map + step + count) % count;
    for (int tried = 0; tried < count; tried++) {
        CatalogueEntry entry = map_at(choice, choice->map);
        if (catalogue_suits(&entry, choice->mode)) {
            return;
        }
        choice->map = (choice->map + (step < 0 ? count - 1 : 1)) % count;
    }
}

void match_choice_init(MatchChoice *choice, const char *mode_name, const char *map_name)
{
    *choice = (MatchChoice){.mode = settings_default_mode()};
    storage_list_maps(&choice->files);
    mode_by_name(mode_name, &choice->mode);
    choice->map = map_index(choice, map_name);
    step_map(choice, 0);
}

void match_choice_init_playing(MatchChoice *choice, ModeId mode, const char *map_name)
{
    match_choice_init(choice, mode_name(mode), map_name);
    /* A file of the same name in the folder may be another map. */
    if (catalogue_find(map_name) == NULL && strcmp(map_name, CATALOGUE_RANDOM_MAP) != 0) {
        choice->map = own_index(choice);
        text_copy(choice->own_map, sizeof choice->own_map, map_name);
    }
}

const char *match_choice_map_name(const MatchChoice *choice)
{
    return map_at(choice, choice->map).name;
}

bool match_choice_map_argument(const MatchChoice *choice, char argument[STORAGE_PATH_BYTES])
{
    const char *name = match_choice_map_name(choice);
    if (is_file(choice, choice->map)) {
        snprintf(argument, STORAGE_PATH_BYTES, "%s/%s", storage_path(STORAGE_MAPS), name);
    } else if (name != NULL) {
        snprintf(argument, STORAGE_PATH_BYTES, "%s", name);
    }
    return name != NULL;
}

void match_choice_describe(Form *form, MatchChoice *choice)
{
    int mode_step = form_stepper(form, "Mode", sentence_from(mode_name(choice->mode)).text);
    form_help(form, "%s", mode_goal(choice->mode));
    choice->mode = (ModeId)(((int)choice->mode + mode_step + MODE_COUNT) % MODE_COUNT);

    CatalogueEntry entry = map_at(choice, choice->map);
    Sentence title = sentence_from(choice->map < catalogue_count() ? entry.name : "random");
    const char *shown = is_file(choice, choice->map) ? entry.name
                        : entry.name != NULL         ? title.text
                                                     : choice->own_map;
    bool invites = choice->map == catalogue_count() && storage_path(STORAGE_MAPS)[0] != '\0';
    step_map(choice, form_stepper(form, "Map", shown));
    if (invites) {
        form_help(form, "%s. Your own Tiled maps go in %s", entry.summary,
                  storage_path(STORAGE_MAPS));
    } else {
        form_help(form, "%s.", entry.summary);
    }
}

/* With the host in it, a match topped up to one player has no bots, so that is left out. */
bool match_choice_describe_bots(Form *form, int *bots)
{
    char value[32] = "None";
    if (*bots > 1) {
        snprintf(value, sizeof value, "Fill up to %d players", *bots);
    }
    int step = form_stepper(form, "Bots", value);
    int players = clamp_int(max_int(*bots, 1) + step, 1, SETTINGS_PLAYERS_MAX);
    *bots = players > 1 ? players : 0;
    form_help(form, "A bot gives up its place when a friend arrives.");
    return step != 0;
}

void match_choice_send(App *app, const MatchChoice *choice)
{
    char map[STORAGE_PATH_BYTES];
    if (match_choice_map_argument(choice, map)) {
        app_command(app, "map %s %s", map, mode_name(choice->mode));
    } else {
        app_command(app, "mode %s", mode_name(choice->mode));
    }
}
