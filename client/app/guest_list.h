/* The people in the host's match, other than the host. It is read from the server's status, because
 * a client is told nothing of spectators, and nothing of anyone while a map is loading. */
#pragma once

#include <stdbool.h>

#include "shared/game/view.h"

enum { GUESTS_LISTED_MAX = 128 };

struct json_t;

typedef struct {
    char name[NAME_BYTES];
    bool spectates;
    bool has_left; /* Only in a list that follows another. */
} Guest;

typedef struct {
    char host_name[NAME_BYTES]; /* The one asked for, until a status shows the one given. */
    bool host_found;
    int count;     /* Of all guests, listed or not. */
    int connected; /* The others have lost their link, and have a seat held. */
    Guest guests[GUESTS_LISTED_MAX];
} GuestList;

/* `status` is the object of `status json`, from after the host has joined. */
void guest_list_read(GuestList *list, const struct json_t *status);

/* Brings a list that is on screen up to date. Nobody changes row, so that a player who leaves does
 * not move another under the pointer. */
void guest_list_follow(GuestList *shown, const GuestList *now);
