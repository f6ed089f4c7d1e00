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
    int prefix_bits; /* Of a subnet. Zero for one address. */
    int64_t until_s; /* Since 1970. Zero for ever. */
} Ban;

/* All zero is empty. */
typedef struct {
    Ban *items;
    int count;
    int capacity;
    Host *sorted_hosts;
    int sorted_capacity;
    bool has_subnets;
} BanList;

/* With or without the port that `status` and the log show after it. */
bool bans_read_address(const char *text, Host *host);

/* An address, or a subnet such as 10.0.0.0/24, whose host becomes its first address. */
bool ban_read_target(const char *text, Ban *ban);

/* The first word of a line in the file: the same, and then perhaps ",until=" and a time. */
bool ban_read(char *word, Ban *ban, Error *error);

typedef struct {
    char text[sizeof(AddressText) + sizeof "/128,until=2000-01-01T00:00:00Z"];
} BanText;

BanText ban_text(const Ban *ban);
bool ban_has_expired(const Ban *ban, int64_t now_s);
bool ban_covers(const Ban *ban, Host host, int64_t now_s);

/* As it stands in the file and in the reply to `bans`, with its newline. */
void ban_write(const Ban *ban, Buffer *out);

BanList ban_list_copy(const BanList *list);
void ban_list_release(BanList *list);

/* Whether some ban starts at this address, expired or not. */
bool ban_list_includes(const BanList *list, Host host);

/* Whether it has this ban, whatever the note. */
bool ban_list_has(const BanList *list, const Ban *ban);

bool ban_list_covers(const BanList *list, Host host, int64_t now_s);
void ban_list_add(BanList *list, const Ban *ban);

/* Whether exactly this address or subnet is banned. */
bool ban_list_has_target(const BanList *list, const Ban *target);

/* The address or subnet itself, or the one address that has this note. */
bool ban_list_resolve(const BanList *list, const char *address_or_note, Ban *target, Error *error);

/* Always false. */
bool ban_refuse_unknown(const char *address_or_note, Error *error);

/* Takes out the bans of exactly this address or subnet. The caller releases them. */
BanList ban_list_extract(BanList *list, const Ban *target);
