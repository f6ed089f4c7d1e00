#include "server/admin/ban_list.h"

#include <stdlib.h>
#include <string.h>

#include "protocol/transport/address.h"
#include "server/config/values.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"

bool bans_read_address(const char *text, uint32_t *ip)
{
    Address address;
    Error ignored;
    if (strchr(text, ':') != NULL && value_to_address(text, &address, &ignored)) {
        *ip = address.ip;
        return true;
    }
    return address_parse_ip(text, ip);
}

void ban_write(const Ban *ban, Buffer *out)
{
    buffer_printf(out, "%s%s%s\n", address_ip_text(ban->ip).text, ban->note[0] != '\0' ? " " : "",
                  ban->note);
}

static void reserve(BanList *list, int count)
{
    list->items = memory_reserve(list->items, &list->capacity, count, sizeof(Ban));
    list->sorted_ips =
        memory_reserve(list->sorted_ips, &list->sorted_capacity, count, sizeof(uint32_t));
}

BanList ban_list_copy(const BanList *list)
{
    BanList copy = {.count = list->count};
    if (list->count > 0) {
        reserve(&copy, list->count);
        memcpy(copy.items, list->items, (size_t)list->count * sizeof(Ban));
        memcpy(copy.sorted_ips, list->sorted_ips, (size_t)list->count * sizeof(uint32_t));
    }
    return copy;
}

void ban_list_release(BanList *list)
{
    free(list->items);
    free(list->sorted_ips);
    *list = (BanList){0};
}

/* How many of the first `count` addresses are lower. */
static int rank(const uint32_t *sorted_ips, int count, uint32_t ip)
{
    int low = 0;
    for (int high = count; low < high;) {
        const int middle = (low + high) / 2;
        if (sorted_ips[middle] < ip) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

bool ban_list_includes(const BanList *list, uint32_t ip)
{
    const int at = rank(list->sorted_ips, list->count, ip);
    return at < list->count && list->sorted_ips[at] == ip;
}

void ban_list_add(BanList *list, const Ban *ban)
{
    reserve(list, list->count + 1);
    const int at = rank(list->sorted_ips, list->count, ban->ip);
    uint32_t *place = &list->sorted_ips[at];
    memmove(place + 1, place, (size_t)(list->count - at) * sizeof *place);
    *place = ban->ip;
    list->items[list->count++] = *ban;
}

bool ban_list_resolve(const BanList *list, const char *address_or_note, uint32_t *ip, Error *error)
{
    enum { LISTED_MAX = 20 };
    if (bans_read_address(address_or_note, ip)) {
        return true;
    }
    BanList named = {0};
    Buffer addresses = {0};
    for (int i = 0; i < list->count; i++) {
        const Ban *ban = &list->items[i];
        if (text_equal_ignoring_case(ban->note, address_or_note) &&
            !ban_list_includes(&named, ban->ip)) {
            *ip = ban->ip;
            ban_list_add(&named, ban);
            if (named.count <= LISTED_MAX) {
                buffer_printf(&addresses, " %s", address_ip_text(ban->ip).text);
            }
        }
    }
    const int count = named.count;
    if (count == 0) {
        ban_refuse_unknown(address_or_note, error);
    } else if (count > 1) {
        error_set(error, "'%s' is the note of %d bans, so name an address:%s%s", address_or_note,
                  count, addresses.bytes, count > LISTED_MAX ? " ..." : "");
    }
    ban_list_release(&named);
    buffer_release(&addresses);
    return count == 1;
}

bool ban_refuse_unknown(const char *address_or_note, Error *error)
{
    return error_set(error, "'%s' is not banned; `bans` lists those who are", address_or_note);
}

BanList ban_list_extract(BanList *list, uint32_t ip)
{
    BanList named = {0};
    const int count = list->count;
    for (int i = 0; i < count; i++) {
        const Ban *ban = &list->items[i];
        if (ban->ip == ip) {
            const int at = rank(list->sorted_ips, list->count--, ban->ip);
            uint32_t *place = &list->sorted_ips[at];
            memmove(place, place + 1, (size_t)(list->count - at) * sizeof *place);
            ban_list_add(&named, ban);
        } else if (named.count > 0) {
            list->items[i - named.count] = *ban;
        }
    }
    return named;
}
