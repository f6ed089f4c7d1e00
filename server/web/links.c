#include "server/web/links.h"

#include <qrencode.h>
#include <stdio.h>
#include <string.h>

#include "server/web/host_allowlist.h"
#include "shared/base/require.h"

#define UNRESERVED "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~"

enum { CHOICE_BYTES_MAX = 200, QUIET_ZONE = 2 };

static bool is_url(const char *text)
{
    return strncmp(text, "http://", strlen("http://")) == 0 ||
           strncmp(text, "https://", strlen("https://")) == 0;
}

bool link_choice_is_valid(const char *text, Error *error)
{
    const bool sound = is_url(text) ? text[strspn(text, UNRESERVED ":/%")] == '\0'
                                    : text[0] == '\0' || host_allowlist_name_is_valid(text, error);
    return (sound && strlen(text) <= CHOICE_BYTES_MAX) ||
           error_set(error, "expected an address, a name or a URL of up to %d bytes, not '%s'",
                     CHOICE_BYTES_MAX, text);
}

static void add(LinkList *list, const char *place, uint16_t port)
{
    Link *link = &list->links[list->count];
    if (is_url(place)) {
        (void)snprintf(link->text, LINK_BYTES, "%s", place);
    } else if (strchr(place, ':') != NULL) {
        (void)snprintf(link->text, LINK_BYTES, "http://%s/", place);
    } else {
        (void)snprintf(link->text, LINK_BYTES, "http://%s:%d/", place, port);
    }
    list->count += list->count == 0 || strcmp(link->text, list->links[0].text) != 0;
}

LinkList links_find(Address bound, const char *choice)
{
    LinkList list = {0};
    if (choice[0] != '\0') {
        add(&list, choice, bound.port);
    }
    const JoinAddresses reach = join_addresses_find(bound);
    for (int i = 0; i < reach.count; i++) {
        add(&list, host_text(reach.addresses[i].host).text, bound.port);
    }
    return list;
}

bool link_leaves_machine(const Link *link)
{
    return strncmp(link->text, "http://127.", strlen("http://127.")) != 0;
}

static void add_password(char link[LINK_BYTES], const char *password)
{
    Buffer whole = {0};
    buffer_printf(&whole, "%s#password=", link);
    for (; *password != '\0'; password++) {
        buffer_printf(&whole, strchr(UNRESERVED, *password) != NULL ? "%c" : "%%%02X",
                      (unsigned char)*password);
    }
    if (whole.length < LINK_BYTES) {
        memcpy(link, whole.bytes, (size_t)whole.length + 1);
    }
    buffer_release(&whole);
}

Invitation link_invitation(const Link *link, const char *password)
{
    Invitation invitation = {0};
    memcpy(invitation.link, link->text, LINK_BYTES);
    if (password != NULL) {
        add_password(invitation.link, password);
    }
    QRcode *code = QRcode_encodeString8bit(invitation.link, 0, QR_ECLEVEL_L);
    REQUIRE(code != NULL && code->width <= QR_SIDE_MAX);
    invitation.side = code->width;
    for (int at = 0; at < code->width * code->width; at++) {
        invitation.modules[at / 8] |= (uint8_t)((code->data[at] & 1) << at % 8);
    }
    QRcode_free(code);
    return invitation;
}

void invitation_write_code(const Invitation *invitation, bool colours, Buffer *out)
{
    static const char *const light_halves[] = {"█", "▄", "▀", " "};
    for (int y = -QUIET_ZONE; y < invitation->side + QUIET_ZONE; y += 2) {
        buffer_printf(out, "%s", colours ? "\033[97;40m" : "");
        for (int x = -QUIET_ZONE; x < invitation->side + QUIET_ZONE; x++) {
            buffer_printf(out, "%s",
                          light_halves[invitation_is_dark(invitation, x, y) +
                                       2 * invitation_is_dark(invitation, x, y + 1)]);
        }
        buffer_printf(out, "%s\n", colours ? "\033[0m" : "");
    }
}
