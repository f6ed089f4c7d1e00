/* Map files written for one test, in a folder of the program's own. */
#pragma once

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "server/maps/mapload.h"
#include "shared/base/memory.h"
#include "tests/support/check_map.h"

/* Six by four tiles of 10 pixels. */
#define TMX(body)                                                                             \
    "<map orientation='orthogonal' width='6' height='4' tilewidth='10' tileheight='10'>" body \
    "</map>"
#define TMJ(layers)                                                                    \
    "{'orientation':'orthogonal','width':6,'height':4,'tilewidth':10,'tileheight':10," \
    "'layers':[" layers "]}"
#define NO_WALLS "<objectgroup name='walls'/>"
#define TMX_OBJECTS(objects) TMX(NO_WALLS "<objectgroup>" objects "</objectgroup>")
#define JSON_OBJECTS(objects) \
    TMJ("{'type':'objectgroup','name':'walls'},{'type':'objectgroup','objects':[" objects "]}")
#define PROPERTY(name, value) "<property name='" name "' value='" value "'/>"
#define OBJECT_WITH(class, properties) \
    "<object type='" class "' x='15' y='15'><properties>" properties "</properties></object>"

static char folder[] = "/tmp/sightline-map-XXXXXX";
static MapOptions options;
static Map *map;
static Notes warnings;
static Error error;

static inline void save_bytes(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

/* Single quotes become double, which spares the tests their backslashes. */
static inline void save(const char *path, const char *text)
{
    char *copy = strdup(text);
    for (char *quote = copy; (quote = strchr(quote, '\'')) != NULL;) {
        *quote = '"';
    }
    save_bytes(path, copy, strlen(copy));
    free(copy);
}

static inline bool try_file(const char *path)
{
    map_destroy(map);
    warnings = (Notes){0};
    error = (Error){0};
    map = mapload_unchecked(path, &options, &warnings, &error);
    return map != NULL;
}

static inline void load_file(const char *path)
{
    if (!try_file(path)) {
        fail_msg("%s", error.text);
    }
}

static inline void load(const char *text)
{
    save("test.map", text);
    load_file("test.map");
}

static inline void assert_refused(const char *text, const char *cause)
{
    save("test.map", text);
    assert_false(try_file("test.map"));
    assert_mentions(error.text, "test.map");
    assert_mentions(error.text, cause);
}

static inline int enter_folder(void **state __attribute__((unused)))
{
    options = map_options_defaults();
    return mkdtemp(folder) == NULL || chdir(folder) != 0;
}

static inline int remove_entry(const char *path, const struct stat *status __attribute__((unused)),
                               int type __attribute__((unused)),
                               struct FTW *walk __attribute__((unused)))
{
    return remove(path);
}

static inline int remove_folder(void **state __attribute__((unused)))
{
    map_destroy(map);
    return nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}
