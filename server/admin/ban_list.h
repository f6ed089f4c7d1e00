/* Bans in the order in which they were made, with a quick search by address. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "protocol/transport/address.h"
#include "shared/base/error.h"
#include "shared/platform/buffer.h"

enum {
    BANS_MAX = 10000,
    BAN_NOTE_BYTES = 128,
};

typedef struct {
    Host host;
    char note[BAN_NOTE_BYTES]; /* The player's name, unless someone has edited the file. */
    int line_number;
} Ban;

/* All zero is empty. */
typedef struct {
    Ban *items;
    int count;
    int capacity;
    Host *sorted_hosts;
    int sorted_capacity;
} BanList;

/* With or without the port that `status` and the log show after it. */
bool bans_read_address(const char *text, Host *host);

/* As it stands in the file and in the reply to `bans`, with its newline. */
void ban_write(const Ban *ban, Buffer *out);

BanList ban_list_copy(const BanList *list);
void ban_list_release(BanList *list);

bool ban_list_includes(const BanList *list, Host host);
void ban_list_add(BanList *list, const Ban *ban);

/* The address itself, or the one address that has this note. */
bool ban_list_resolve(const BanList *list, const char *address_or_note, Host *host, Error *error);

/* Always false. */
bool ban_refuse_unknown(const char *address_or_note, Error *error);

/* Takes out the bans of an address. The caller releases them. */
BanList ban_list_extract(BanList *list, Host host);
