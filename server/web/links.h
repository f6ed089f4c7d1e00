/* The links that lead to the page, and the one of them that friends are shown, with its QR code. */
#pragma once

#include "protocol/messages/social.h"
#include "server/web/join_addresses.h"
#include "shared/platform/buffer.h"

typedef struct {
    char text[LINK_BYTES];
} Link;

typedef struct {
    Link links[JOIN_ADDRESSES_MAX + 1];
    int count;
} LinkList;

/* For --link: an address, a name or a whole URL. */
bool link_choice_is_valid(const char *text, Error *error);

/* The host's `choice`, which may be empty, and then the likeliest LAN first. */
LinkList links_find(Address bound, const char *choice);

/* Whether another machine could open it. */
bool link_leaves_machine(const Link *link);

/* `password` may be NULL, and is left out if the link would be too long. */
Invitation link_invitation(const Link *link, const char *password);

/* Two modules to a character. Without `colours` it suits light text on a dark ground. */
void invitation_write_code(const Invitation *invitation, bool colours, Buffer *out);
