#include "client/platform/sdl/server_list.h"

#include <stdio.h>
#include <stdlib.h>

#include <jansson.h>
#include <uv.h>

#include "client/platform/discovery.h"
#include "shared/platform/log.h"

/* Three queries, so that one lost datagram hides nobody. */
enum { LISTENING_MS = 2 * FINDER_INTERVAL_MS + 250 };

static void print_json(const Listing *listing)
{
    const Advert *advert = &listing->advert;
    json_t *object = json_pack("{s:s, s:s, s:i, s:s, s:s, s:i, s:i, s:i, s:b, s:i, s:b}", "name",
                               advert->name, "address", host_text(listing->address.host).text,
                               "port", listing->address.port, "map", advert->map, "mode",
                               advert->mode, "players", advert->players, "bots", advert->bots,
                               "max_clients", advert->max_clients, "locked", advert->needs_password,
                               "ping_ms", listing->ping_ms, "other_release", advert->other_release);
    json_dumpf(object, stdout, JSON_COMPACT);
    putchar('\n');
    json_decref(object);
}

static void print_table(const Directory *directory)
{
    printf("%-21s  %-10s  %-16s  %7s  %7s  %s\n", "ADDRESS", "MODE", "MAP", "PLAYERS", "PING",
           "NAME");
    for (int i = 0; i < directory->count; i++) {
        const Listing *listing = &directory->listings[i];
        const Advert *advert = &listing->advert;
        printf("%-21s  %-10s  %-16s  %7d  %4d ms  %s%s%s\n", address_text(listing->address).text,
               advert->mode, advert->map, advert->players, listing->ping_ms, advert->name,
               advert->needs_password ? " (password)" : "",
               advert->other_release ? " (another release)" : "");
    }
}

int server_list_print(const Options *options)
{
    Error error;
    Finder *finder = finder_create(options->launch.discover_host, &error);
    if (finder == NULL) {
        log_error("%s", error.text);
        return EXIT_FAILURE;
    }
    uv_sleep(LISTENING_MS);
    Findings findings;
    finder_read(finder, &findings);
    finder_destroy(finder);

    const Directory *directory = &findings.directory;
    if (directory->count == 0) {
        log_info("%s", findings.advice);
    } else if (options->json) {
        for (int i = 0; i < directory->count; i++) {
            print_json(&directory->listings[i]);
        }
    } else {
        print_table(directory);
    }
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
