#include "client/app/guest_list.h"

#include <string.h>

#include <jansson.h>

#include "shared/base/text.h"
#include "shared/math/scalar.h"

/* Returns whether the host was among them. */
static bool add_people(GuestList *list, const json_t *people, bool spectate)
{
    bool has_host = false;
    for (size_t i = 0; i < json_array_size(people); i++) {
        const json_t *person = json_array_get(people, i);
        const char *name = json_string_value(json_object_get(person, "name"));
        if (name == NULL || json_is_true(json_object_get(person, "bot"))) {
            continue;
        }
        if (strcmp(name, list->host_name) == 0) {
            has_host = true;
            continue;
        }
        list->connected += !json_is_true(json_object_get(person, "away"));
        if (list->count++ < GUESTS_LISTED_MAX) {
            Guest *guest = &list->guests[list->count - 1];
            text_copy(guest->name, sizeof guest->name, name);
            guest->spectates = spectate;
        }
    }
    return has_host;
}

static bool list_everyone(GuestList *list, const json_t *status)
{
    list->count = 0;
    list->connected = 0;
    bool host_plays = add_people(list, json_object_get(status, "players"), false);
    bool host_watches = add_people(list, json_object_get(status, "spectators"), true);
    return host_plays || host_watches;
}

void guest_list_read(GuestList *list, const json_t *status)
{
    /* A bot may have had the name already. The host was then given another, as the first to join.
     */
    if (!list_everyone(list, status) && !list->host_found && list->count > 0) {
        memcpy(list->host_name, list->guests[0].name, NAME_BYTES);
        list_everyone(list, status);
    }
    list->host_found = true;
}

void guest_list_follow(GuestList *shown, const GuestList *now)
{
    int rows = min_int(shown->count, GUESTS_LISTED_MAX);
    for (int row = 0; row < rows; row++) {
        shown->guests[row].has_left = true;
    }
    int unlisted = now->count;
    for (int i = 0; i < min_int(now->count, GUESTS_LISTED_MAX); i++) {
        int row = 0;
        while (row < rows && strcmp(shown->guests[row].name, now->guests[i].name) != 0) {
            row++;
        }
        if (row < GUESTS_LISTED_MAX) {
            shown->guests[row] = now->guests[i];
            rows = max_int(rows, row + 1);
            unlisted--;
        }
    }
    shown->count = rows + unlisted;
}
