#include "server/maps/classes.h"

#include <stdio.h>

#include "server/maps/spelling.h"
#include "shared/base/text.h"

enum {
    CLASS_COUNT = MAP_ROLE_COUNT + KIND_COUNT,
    PLACES_PER_WARNING = 8,
};

/* Classes are numbered by role and then by kind. False for a number that names none. */
static bool class_at(int index, MapObject *sample)
{
    bool is_role = index < MAP_ROLE_COUNT;
    sample->role = is_role ? (MapRole)index : MAP_ENTITY;
    sample->kind = is_role ? KIND_NONE : (EntityKind)(index - MAP_ROLE_COUNT);
    if (sample->role == MAP_SQUAD) {
        sample->kind = KIND_GUARD;
    }
    return sample->role != MAP_ENTITY || kind_is_placeable(sample->kind);
}

bool classes_find(const char *class_name, MapObject *object)
{
    for (int i = 0; i < CLASS_COUNT && *class_name; i++) {
        if (class_at(i, object) && text_equal_ignoring_case(class_name, map_object_class(object))) {
            return true;
        }
    }
    return false;
}

bool classes_know(const char *class_name)
{
    MapObject sample;
    return classes_find(class_name, &sample);
}

static Advice advise(const char *class_name)
{
    const char *names[CLASS_COUNT];
    int count = 0;
    for (int i = 0; i < CLASS_COUNT; i++) {
        MapObject sample;
        if (class_at(i, &sample)) {
            names[count++] = map_object_class(&sample);
        }
    }
    return spelling_advise(class_name, names, count, "the classes are");
}

Strangers strangers_create(void)
{
    return (Strangers){json_object()};
}

void strangers_add(Strangers *strangers, const char *class_name, Vec2 place)
{
    if (!json_object_get(strangers->places, class_name)) {
        json_object_set_new(strangers->places, class_name, json_array());
    }
    json_t *places = json_object_get(strangers->places, class_name);
    json_array_append_new(places, json_sprintf("(%.1f, %.1f)", place.x, place.y));
}

static void warn_of_class(const char *class_name, const json_t *places, int first, Notes *warnings)
{
    int count = min_int((int)json_array_size(places) - first, PLACES_PER_WARNING);
    char list[NOTE_BYTES] = "";
    int length = 0;
    for (int i = 0; i < count; i++) {
        length += snprintf(list + length, sizeof list - length, "%s%s", i > 0 ? ", " : "",
                           json_string_value(json_array_get(places, first + i)));
    }
    char subject[NOTE_BYTES] = "with no class";
    if (*class_name) {
        snprintf(subject, sizeof subject, "of class \"%.64s\"", class_name);
    }
    notes_add(warnings, "the object%s %s at %s %s ignored: %s", count > 1 ? "s" : "", subject, list,
              count > 1 ? "are" : "is", notes_are_full(warnings) ? "" : advise(class_name).text);
}

void strangers_warn_and_destroy(Strangers *strangers, Notes *warnings)
{
    const char *class_name;
    const json_t *places;
    json_object_foreach(strangers->places, class_name, places)
    {
        for (int i = 0; i < (int)json_array_size(places); i += PLACES_PER_WARNING) {
            warn_of_class(class_name, places, i, warnings);
        }
    }
    json_decref(strangers->places);
    *strangers = (Strangers){0};
}
