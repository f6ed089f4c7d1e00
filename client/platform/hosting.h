/* A server of the player's own, which takes console commands and ends with the client. */
#pragma once

#include "client/settings/settings.h"
#include "protocol/transport/address.h"

enum { HOSTING_ADDRESSES_MAX = 3, GUESTS_LISTED_MAX = 128 };

typedef struct Hosting Hosting;

typedef struct {
    char name[NAME_BYTES];
    bool spectates;
    bool has_left; /* Only in a list that is on screen. */
} Guest;

/* The people in the match, other than the host. It comes from the server's status, because a client
 * is told nothing of spectators, and nothing of anyone while a map is loading. */
typedef struct {
    char host_name[NAME_BYTES]; /* The one asked for, until a status shows the one given. */
    bool host_found;
    int count;     /* Of all guests, listed or not. */
    int connected; /* The others have lost their link, and have a seat held. */
    Guest guests[GUESTS_LISTED_MAX];
} GuestList;

typedef struct {
    bool listening;
    AddressText address; /* For this machine to join, with the port that the server really bound. */
    AddressText shared[HOSTING_ADDRESSES_MAX]; /* For friends to type. */
    int shared_count;
    char password[PASSWORD_TEXT_BYTES]; /* The server's own, wherever it got it. */
    GuestList guests;
    ErrorList losses; /* What it has failed to save, such as its recording or its events. */

    bool ended;
    Error end_reason;
    bool refused_flags;
} HostingStatus;

/* `flags` are those of sightline-server. NULL on failure. */
Hosting *hosting_start(const char *const *flags, int flag_count, const char *password,
                       Error *error);

/* Returns once the server has ended, so that the status has its last losses. */
void hosting_stop(Hosting *hosting);

/* Stops it first. Accepts NULL. */
void hosting_destroy(Hosting *hosting);

/* Call once a frame. */
void hosting_poll(Hosting *hosting, uint64_t now_ns);

/* Keeps the status's guests up to date. Call it once the host has joined, asking for that name. */
void hosting_watch_guests(Hosting *hosting, const char *host_name);

const HostingStatus *hosting_status(const Hosting *hosting);

/* Runs one console command. Whatever it quotes, it stays one line. */
__attribute__((format(printf, 2, 3))) void hosting_command(Hosting *hosting, const char *format,
                                                           ...);

/* Takes the reason why the last command was refused, or the newest loss, if there is either. */
bool hosting_take_error(Hosting *hosting, Error *error);
