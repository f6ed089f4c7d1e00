/* The real server, run as a child of the window. Its standard input is the host's only admin
 * channel, and its lifeline: the server quits when that closes, even if the window is killed. */
#pragma once

#include "client/app/guest_list.h"
#include "client/app/notices.h"
#include "client/app/options.h"
#include "client/app/pause.h"
#include "protocol/transport/address.h"
#include "shared/base/error.h"

enum { HOSTING_ADDRESSES_MAX = 3 };

typedef struct Hosting Hosting;

typedef struct {
    bool listening;
    Address address; /* For this machine to join, with the port that the server really bound. */
    AddressText shared[HOSTING_ADDRESSES_MAX]; /* For friends to type. */
    int shared_count;
    char password[PASSWORD_TEXT_BYTES]; /* The server's own, wherever it got it. */
    GuestList guests;
    Pause pause;
    Notices losses; /* What it has failed to save, such as its recording or its events. */
    bool ended;
    int exit_status;
    Error farewell; /* Why it ended. */
} HostingStatus;

/* Starts the sightline-server that stands beside this program. The password, which may be NULL,
 * goes by the environment, where other users cannot read it. */
Hosting *hosting_start(const char *const *flags, int flag_count, const char *password,
                       Error *error);

/* Stops the server and waits for it, so that the status has its last losses. */
void hosting_stop(Hosting *hosting);

/* Stops it first. Accepts NULL. */
void hosting_destroy(Hosting *hosting);

/* Call once a frame. The server's log is copied to ours. */
void hosting_poll(Hosting *hosting, uint64_t now_ns);

/* Keeps the status's guests up to date. Call it once the host has joined, asking for that name. */
void hosting_watch_guests(Hosting *hosting, const char *host_name);

const HostingStatus *hosting_status(const Hosting *hosting);

/* Runs one console command. Whatever it quotes, it stays one line. */
__attribute__((format(printf, 2, 3))) void hosting_command(Hosting *hosting, const char *format,
                                                           ...);

/* Call once a frame in a match. It stands still while a menu is open and no guest is connected. */
void hosting_follow_menu(Hosting *hosting, bool menu_is_open, bool server_is_paused);

/* A pause that lasts until it is switched off. */
void hosting_switch_pause(Hosting *hosting, bool on);

/* Takes the reason why the last command was refused, or the newest loss, if there is either. */
bool hosting_take_complaint(Hosting *hosting, Error *complaint);
