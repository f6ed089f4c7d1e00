#include "client/screens/match_rows.h"

#include "client/ui/sentence.h"
#include "shared/base/text.h"
#include "shared/game/map/catalogue.h"

/* Maps are numbered as in the catalogue. The random one comes after the last, and then the own. */
static const CatalogueEntry *map_at(int index)
{
    static const CatalogueEntry extras[] = {
        {CATALOGUE_RANDOM_MAP, "A map that nobody has seen before", MODE_HEIST,
         ~(1U << MODE_RANGE)},
        {NULL, "The map that you are on", MODE_HEIST, ~0U},
    };
    return index < catalogue_count() ? catalogue_entry(index) : &extras[index - catalogue_count()];
}

static int map_index(const char *name)
{
    if (name == NULL) {
        return catalogue_count() + 1;
    }
    for (int i = 0; i <= catalogue_count(); i++) {
        if (text_equal_ignoring_case(map_at(i)->name, name)) {
            return i;
        }
    }
    return 0;
}

/* Takes one step, if any, and then as many more as it needs to reach a map that suits. */
static void step_map(MatchChoice *choice, int step)
{
    int count = catalogue_count() + 1 + (choice->own_map[0] != '\0');
    int index = (map_index(choice->map) + step + count) % count;
    for (int tried = 0; tried < count && !catalogue_suits(map_at(index), choice->mode); tried++) {
        index = (index + (step < 0 ? count - 1 : 1)) % count;
    }
    choice->map = map_at(index)->name;
}

MatchChoice match_choice_from(const char *mode_name, const char *map_name)
{
    MatchChoice choice = {.mode = MODE_HEIST, .map = map_name};
    mode_by_name(mode_name, &choice.mode);
    step_map(&choice, 0);
    return choice;
}

MatchChoice match_choice_playing(ModeId mode, const char *map_name)
{
    MatchChoice choice = match_choice_from(mode_name(mode), map_name);
    if (!text_equal_ignoring_case(map_at(map_index(map_name))->name, map_name)) {
        choice.map = NULL;
        text_copy(choice.own_map, sizeof choice.own_map, map_name);
    }
    return choice;
}

void match_rows_describe(Form *form, MatchChoice *choice)
{
    int mode_step = form_stepper(form, "Mode", sentence_from(mode_name(choice->mode)).text);
    form_help(form, "%s", mode_goal(choice->mode));
    choice->mode = (ModeId)(((int)choice->mode + mode_step + MODE_COUNT) % MODE_COUNT);

    int index = map_index(choice->map);
    Sentence name = sentence_from(index < catalogue_count() ? choice->map : "random");
    step_map(choice, form_stepper(form, "Map", choice->map != NULL ? name.text : choice->own_map));
    form_help(form, "%s.", map_at(index)->summary);
}
