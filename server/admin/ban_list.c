#include "server/admin/ban_list.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/transport/address.h"
#include "server/config/values.h"
#include "server/io/utc.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"

bool bans_read_address(const char *text, Host *host)
{
    Address address;
    Error ignored;
    if (strchr(text, ':') != NULL && value_to_address(text, &address, &ignored)) {
        *host = address.host;
        return true;
    }
    return host_parse(text, host);
}

#define UNTIL ",until="

bool ban_read_target(const char *text, Ban *ban)
{
    const char *slash = strchr(text, '/');
    if (slash == NULL) {
        return bans_read_address(text, &ban->host);
    }
    AddressText network;
    (void)snprintf(network.text, sizeof network.text, "%.*s", (int)(slash - text), text);
    char *end = NULL;
    const long bits = strtol(slash + 1, &end, 10);
    if (!host_parse(network.text, &ban->host) || !host_is_ipv4(ban->host) || *end != '\0' ||
        bits < 1 || bits > 32) {
        return false;
    }
    ban->host = host_from_ipv4(host_to_ipv4(ban->host) & UINT32_MAX << (32 - bits));
    ban->prefix_bits = (int)bits % 32;
    return true;
}

bool ban_read(char *word, Ban *ban, Error *error)
{
    char *until = strstr(word, UNTIL);
    if (until != NULL) {
        *until = '\0';
        until += strlen(UNTIL);
        if (!utc_parse(until, &ban->until_s) || ban->until_s <= 0) {
            return error_set(error, "'%s' is not a time such as 2030-12-31T23:00:00Z", until);
        }
    }
    return ban_read_target(word, ban) ||
           error_set(error, "'%s' is not an IPv4 address or subnet", word);
}

BanText ban_text(const Ban *ban)
{
    char bits[sizeof "/-2147483648"] = "";
    if (ban->prefix_bits > 0) {
        (void)snprintf(bits, sizeof bits, "/%d", ban->prefix_bits);
    }
    BanText text;
    (void)snprintf(text.text, sizeof text.text, "%s%.4s%s%s", host_text(ban->host).text, bits,
                   ban->until_s != 0 ? UNTIL : "",
                   ban->until_s != 0 ? utc_text(ban->until_s).text : "");
    return text;
}

bool ban_has_expired(const Ban *ban, int64_t now_s)
{
    return ban->until_s != 0 && now_s >= ban->until_s;
}

bool ban_covers(const Ban *ban, Host host, int64_t now_s)
{
    return !ban_has_expired(ban, now_s) &&
           (ban->prefix_bits > 0 ? host_in_subnet(host, ban->host, ban->prefix_bits)
                                 : host_equal(host, ban->host));
}

void ban_write(const Ban *ban, Buffer *out)
{
    buffer_printf(out, "%s%s%s\n", ban_text(ban).text, ban->note[0] != '\0' ? " " : "", ban->note);
}

static void reserve(BanList *list, int count)
{
    list->items = memory_reserve(list->items, &list->capacity, count, sizeof(Ban));
    list->sorted_hosts =
        memory_reserve(list->sorted_hosts, &list->sorted_capacity, count, sizeof(Host));
}

BanList ban_list_copy(const BanList *list)
{
    BanList copy = {.count = list->count, .has_subnets = list->has_subnets};
    if (list->count > 0) {
        reserve(&copy, list->count);
        memcpy(copy.items, list->items, (size_t)list->count * sizeof(Ban));
        memcpy(copy.sorted_hosts, list->sorted_hosts, (size_t)list->count * sizeof(Host));
    }
    return copy;
}

void ban_list_release(BanList *list)
{
    free(list->items);
    free(list->sorted_hosts);
    *list = (BanList){0};
}

/* How many of the first `count` addresses are lower. */
static int rank(const Host *sorted_hosts, int count, Host host)
{
    int low = 0;
    for (int high = count; low < high;) {
        const int middle = (low + high) / 2;
        if (host_compare(sorted_hosts[middle], host) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

bool ban_list_includes(const BanList *list, Host host)
{
    const int at = rank(list->sorted_hosts, list->count, host);
    return at < list->count && host_equal(list->sorted_hosts[at], host);
}

bool ban_list_has(const BanList *list, const Ban *ban)
{
    const int count = ban_list_includes(list, ban->host) ? list->count : 0;
    for (int i = 0; i < count; i++) {
        const Ban *other = &list->items[i];
        if (other->prefix_bits == ban->prefix_bits && other->until_s == ban->until_s &&
            host_equal(other->host, ban->host)) {
            return true;
        }
    }
    return false;
}

bool ban_list_covers(const BanList *list, Host host, int64_t now_s)
{
    const int count = list->has_subnets || ban_list_includes(list, host) ? list->count : 0;
    for (int i = 0; i < count; i++) {
        if (ban_covers(&list->items[i], host, now_s)) {
            return true;
        }
    }
    return false;
}

void ban_list_add(BanList *list, const Ban *ban)
{
    reserve(list, list->count + 1);
    const int at = rank(list->sorted_hosts, list->count, ban->host);
    Host *place = &list->sorted_hosts[at];
    memmove(place + 1, place, (size_t)(list->count - at) * sizeof *place);
    *place = ban->host;
    list->items[list->count++] = *ban;
    list->has_subnets |= ban->prefix_bits > 0;
}

static bool has_same_target(const Ban *a, const Ban *b)
{
    return host_equal(a->host, b->host) && a->prefix_bits == b->prefix_bits;
}

bool ban_list_has_target(const BanList *list, const Ban *target)
{
    for (int i = 0; i < list->count; i++) {
        if (has_same_target(&list->items[i], target)) {
            return true;
        }
    }
    return false;
}

bool ban_list_resolve(const BanList *list, const char *address_or_note, Ban *target, Error *error)
{
    enum { LISTED_MAX = 20 };
    *target = (Ban){0};
    if (ban_read_target(address_or_note, target)) {
        return true;
    }
    BanList named = {0};
    Buffer addresses = {0};
    for (int i = 0; i < list->count; i++) {
        const Ban *ban = &list->items[i];
        if (text_equal_ignoring_case(ban->note, address_or_note) &&
            !ban_list_includes(&named, ban->host)) {
            *target = *ban;
            ban_list_add(&named, ban);
            if (named.count <= LISTED_MAX) {
                buffer_printf(&addresses, " %s", host_text(ban->host).text);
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

BanList ban_list_extract(BanList *list, const Ban *target)
{
    BanList named = {0};
    const int count = list->count;
    for (int i = 0; i < count; i++) {
        const Ban *ban = &list->items[i];
        if (has_same_target(ban, target)) {
            const int at = rank(list->sorted_hosts, list->count--, ban->host);
            Host *place = &list->sorted_hosts[at];
            memmove(place, place + 1, (size_t)(list->count - at) * sizeof *place);
            ban_list_add(&named, ban);
        } else if (named.count > 0) {
            list->items[i - named.count] = *ban;
        }
    }
    return named;
}
