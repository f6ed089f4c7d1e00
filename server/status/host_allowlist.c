#include "server/status/host_allowlist.h"

#include <ctype.h>
#include <string.h>
#include <uv.h>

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

bool host_allowlist_name_is_allowed(const char *authority, const OptionList *others)
{
    const HostName name = read_name(authority);
    if (name.text[0] == '\0') {
        return is_ipv6(authority);
    }
    struct in_addr ip;
    bool allowed = uv_inet_pton(AF_INET, name.text, &ip) == 0 || is_this_machine(&name);
    for (int i = 0; i < others->count && !allowed; i++) {
        allowed = strcmp(name.text, read_name(others->items[i]).text) == 0;
    }
    return allowed;
}
