#include "server/config/values.h"

#include <stdio.h>
#include <string.h>

#include "server/io/words.h"
#include "server/maps/mapload.h"
#include "shared/base/text.h"
#include "shared/platform/option.h"
#include "shared/platform/path.h"

bool value_to_host(const char *text, Host *host, Error *error)
{
    if (text_equal_ignoring_case(text, "localhost")) {
        *host = HOST_LOOPBACK;
        return true;
    }
    return (host_parse(text, host) && host_is_ipv4(*host)) ||
           error_set(error, "expected an IPv4 address such as 127.0.0.1, not '%s'", text);
}

bool value_to_address(const char *text, Address *address, Error *error)
{
    static const Option port_option = {.type = OPTION_INTEGER, .most = UINT16_MAX};
    const char *colon = strrchr(text, ':');
    int port = 0;
    if (colon == NULL || !option_set(&port_option, &port, colon + 1, error)) {
        return error_set(error, "expected ADDR:PORT, such as 127.0.0.1:9715, not '%s'", text);
    }
    char name[64];
    text_clean(name, sizeof name, text, (size_t)(colon - text));
    address->port = (uint16_t)port;
    return value_to_host(name, &address->host, error);
}

bool value_to_mode(const char *text, ModeId *mode, Error *error)
{
#define MODE_WORD(NAME, name, ...) " " #name
    return mode_by_name(text, mode) ||
           error_set(error, "there is no mode '%s'; choose from:" MODE_TABLE(MODE_WORD), text);
#undef MODE_WORD
}

bool value_to_round_setup(const char *text, RoundSetupText *setup, Error *error)
{
    char line[sizeof setup->map];
    if ((size_t)snprintf(line, sizeof line, "%s", text) >= sizeof line) {
        return error_set(error, "a map's path is limited to %zu bytes", sizeof line - 1);
    }
    *setup = (RoundSetupText){0};
    char *map = words_trim(line);
    char *last_space = strrchr(map, ' ');
    if (last_space != NULL && mode_by_name(last_space + 1, &setup->mode)) {
        setup->has_mode = true;
        *last_space = '\0';
    }
    return path_expand_home(words_unquote(words_trim(map)), setup->map, error) &&
           mapload_name_is_valid(setup->map, error);
}
