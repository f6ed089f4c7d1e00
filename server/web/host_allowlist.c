#include "server/web/host_allowlist.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>
#include <uv.h>

#include "shared/base/text.h"

#define DIGITS "0123456789"
#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-._" DIGITS

typedef struct {
    char text[UV_MAXHOSTNAMESIZE + sizeof ".local"];
} HostName;

/* In lower case, with no port and no final dot. Empty if the authority is malformed. */
static HostName read_name(const char *authority)
{
    HostName name = {""};
    size_t length = strspn(authority, NAME_CHARACTERS);
    const char *end = authority + length;
    end += *end == ':' ? 1 + strspn(end + 1, DIGITS) : 0;
    end += strspn(end, " \t");
    if ((*end != '\0' && *end != '/') || length >= UV_MAXHOSTNAMESIZE) {
        return name;
    }
    length -= length > 0 && authority[length - 1] == '.';
    for (size_t i = 0; i < length; i++) {
        name.text[i] = (char)tolower((unsigned char)authority[i]);
    }
    return name;
}

bool host_allowlist_name_is_valid(const char *text, Error *error)
{
    return (read_name(text).text[0] != '\0' && strchr(text, '/') == NULL) ||
           error_set(error, "expected one name such as games.example.org, not '%s'", text);
}

static bool is_ipv6(const char *authority)
{
    return authority[0] == '[' &&
           authority[1 + strspn(authority + 1, DIGITS "abcdefABCDEF:.")] == ']';
}

/* Its host name, whole or up to the first dot, and the name that multicast DNS gives it. */
static bool is_this_machine(const HostName *name)
{
    HostName own = {""};
    size_t length = UV_MAXHOSTNAMESIZE;
    (void)uv_os_gethostname(own.text, &length);
    own = read_name(own.text);
    const size_t label = strcspn(own.text, ".");
    return strcmp(name->text, "localhost") == 0 || strcmp(name->text, own.text) == 0 ||
           (strncmp(name->text, own.text, label) == 0 &&
            (name->text[label] == '\0' || strcmp(name->text + label, ".local") == 0));
}

static bool is_listed(const HostName *name, const OptionList *others)
{
    bool listed = false;
    for (int i = 0; i < others->count && !listed; i++) {
        listed = strcmp(name->text, read_name(others->items[i]).text) == 0;
    }
    return listed;
}

bool host_allowlist_name_is_allowed(const char *authority, const OptionList *others)
{
    const HostName name = read_name(authority);
    if (name.text[0] == '\0') {
        return is_ipv6(authority);
    }
    struct in_addr ip;
    return uv_inet_pton(AF_INET, name.text, &ip) == 0 || is_this_machine(&name) ||
           is_listed(&name, others);
}

bool host_allowlist_origin_is_allowed(const char *origin, const char *authority,
                                      const OptionList *others)
{
    const char *scheme_end = strstr(origin, "://");
    if (scheme_end == NULL || authority == NULL) {
        return false;
    }
    const char *site = scheme_end + strlen("://");
    const size_t length = strcspn(authority, "/ \t");
    const HostName name = read_name(site);
    return (strlen(site) == length && strncasecmp(site, authority, length) == 0) ||
           (name.text[0] != '\0' && is_listed(&name, others));
}

static bool is_proxy(Host host, const OptionList *proxies)
{
    bool found = false;
    for (int i = 0; i < proxies->count && !found; i++) {
        Host proxy;
        found = host_parse(proxies->items[i], &proxy) && host_equal(proxy, host);
    }
    return found;
}

Host host_behind_proxies(Host remote, const char *forwarded_for, const OptionList *proxies)
{
    size_t end = forwarded_for != NULL ? strlen(forwarded_for) : 0;
    while (end > 0 && is_proxy(remote, proxies)) {
        size_t start = end;
        while (start > 0 && forwarded_for[start - 1] != ',') {
            start--;
        }
        AddressText entry;
        text_clean(entry.text, sizeof entry.text, forwarded_for + start, end - start);
        end = host_parse(entry.text, &remote) && start > 0 ? start - 1 : 0;
    }
    return remote;
}
