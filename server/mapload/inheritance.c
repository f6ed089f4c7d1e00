#include "server/mapload/inheritance.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/mapload/document.h"
#include "server/mapload/tiled_limits.h"
#include "shared/cli/text_file.h"

enum {
    STEPS_PER_FIELD = 20 /* Copying one takes about as long as decoding this many cells. */
};

/* A document, and the path that its own references start from. */
typedef struct {
    json_t *root;
    char path[FILE_PATH_BYTES];
} Source;

static json_t *read_linked(Reader *reader, const char *path)
{
    if (json_object_size(reader->linked) == TILED_FILES_MAX) {
        reader_fail(reader, NULL, "it refers to too many files: the limit is %d", TILED_FILES_MAX);
        return NULL;
    }
    if (!file_exists(path)) {
        notes_add(reader->warnings, "%s is missing, so objects take no class or shape from it",
                  path);
        return NULL;
    }
    Error cause;
    FileData text;
    json_t *root = NULL;
    size_t allowance = reader->bytes < TILED_BYTES_MAX ? TILED_BYTES_MAX - reader->bytes : 0;
    if (text_file_read(path, allowance, &text, &cause)) {
        reader->bytes += text.size;
        root = document_parse(text.bytes, path, &cause);
        free(text.bytes);
    }
    if (!root) {
        reader_fail(reader, NULL, "%s", cause.text);
    }
    return root;
}

/* Each file is read once. False if it is not there. */
static bool open_linked(Reader *reader, const char *from, const char *name, Source *source)
{
    if (!file_path_beside(from, name, source->path, sizeof source->path)) {
        return reader_fail(reader, NULL, "the path \"%.64s...\" is too long", name);
    }
    source->root = json_object_get(reader->linked, source->path);
    if (!source->root) {
        json_t *root = read_linked(reader, source->path);
        source->root = root ? root : json_null();
        json_object_set_new_nocheck(reader->linked, source->path, source->root);
    }
    return json_is_object(source->root);
}

/* Properties are a list of names and values, or before Tiled 1.2 a dictionary. */
static void inherit_properties(Reader *reader, json_t *resolved, json_t *properties)
{
    json_t *own = json_object_get(resolved, "properties");
    size_t count = json_array_size(properties) + json_object_size(properties);
    if (!reader_spend(reader, NULL, (int64_t)count * STEPS_PER_FIELD)) {
        return;
    }
    json_object_update_missing(own, properties);
    for (size_t i = 0; i < json_array_size(properties); i++) {
        const json_t *property = json_array_get(properties, i);
        if (!json_object_get(own, document_text(property, "name"))) {
            json_object_set(own, document_text(property, "name"),
                            json_object_get(property, "value"));
        }
    }
}

/* Tiled 1.9 alone calls it "class". */
static void inherit_class_and_properties(Reader *reader, json_t *resolved, const json_t *parent)
{
    if (!*document_text(resolved, "class")) {
        const char *key = *document_text(parent, "class") ? "class" : "type";
        json_object_set_new(resolved, "class", json_string(document_text(parent, key)));
    }
    inherit_properties(reader, resolved, json_object_get(parent, "properties"));
}

/* XML has a list where a JSON template has one node. */
static json_t *only(const json_t *root, const char *key, const char *list_key)
{
    json_t *node = json_object_get(root, key);
    return node ? node : json_array_get(json_object_get(root, list_key), 0);
}

/* The tileset with the greatest first gid that is not above the tile's. */
static json_t *find_tileset(Reader *reader, const json_t *root, uint32_t tile, uint32_t *first_gid)
{
    const json_t *tilesets = json_object_get(root, "tilesets");
    json_t *best = json_object_get(root, "tileset");
    gid_from_json(json_object_get(best, "firstgid"), first_gid);
    reader_spend(reader, NULL, (int64_t)json_array_size(tilesets) * STEPS_PER_FIELD);
    for (size_t i = 0; i < json_array_size(tilesets) && !reader->failed; i++) {
        uint32_t gid;
        if (gid_from_json(json_object_get(json_array_get(tilesets, i), "firstgid"), &gid) &&
            gid <= tile && (!best || gid > *first_gid)) {
            best = json_array_get(tilesets, i);
            *first_gid = gid;
        }
    }
    return best;
}

/* Turns a list of tiles into the dictionary by id that Tiled wrote before 1.2. */
static json_t *tiles_by_id(json_t *tileset)
{
    const json_t *list = json_object_get(tileset, "tiles");
    if (json_is_array(list)) {
        json_t *tiles = json_object();
        for (size_t i = 0; i < json_array_size(list); i++) {
            uint32_t id;
            if (gid_from_json(json_object_get(json_array_get(list, i), "id"), &id)) {
                char key[16];
                snprintf(key, sizeof key, "%u", id);
                json_object_set(tiles, key, json_array_get(list, i));
            }
        }
        json_object_set_new(tileset, "tiles", tiles);
    }
    return json_object_get(tileset, "tiles");
}

/* The gid is counted in the tilesets of the file that holds it. */
static void inherit_from_tile(Reader *reader, json_t *resolved, const Source *owner)
{
    uint32_t gid = 0;
    uint32_t first_gid = 1;
    if (!gid_from_json(json_object_get(resolved, "gid"), &gid)) {
        reader_fail(reader, resolved, "gid is not a tile number");
        return;
    }
    Source tileset = {.root = find_tileset(reader, owner->root, gid_tile(gid), &first_gid)};
    const char *file = document_text(tileset.root, "source");
    if (!tileset.root || (*file && !open_linked(reader, owner->path, file, &tileset))) {
        return;
    }
    char id[16];
    snprintf(id, sizeof id, "%u", gid_tile(gid) - first_gid);
    inherit_class_and_properties(reader, resolved, json_object_get(tiles_by_id(tileset.root), id));
    inherit_properties(reader, resolved,
                       json_object_get(json_object_get(tileset.root, "tileproperties"), id));
    json_object_set(resolved, "objectalignment", json_object_get(tileset.root, "objectalignment"));
}

json_t *inheritance_resolve(Reader *reader, json_t *object)
{
    json_t *resolved = json_pack("{s:{}}", "properties");
    Source source = {.root = reader->root};
    snprintf(source.path, sizeof source.path, "%s", reader->path);
    Source gid_owner = {0};
    for (int links = 0; object && !reader->failed; links++) {
        if (!gid_owner.root && json_object_get(object, "gid")) {
            gid_owner = source;
        }
        reader_spend(reader, object, (int64_t)json_object_size(object) * STEPS_PER_FIELD);
        inherit_class_and_properties(reader, resolved, object);
        json_object_update_missing(resolved, object);
        const char *file = document_text(object, "template");
        if (*file && links == TILED_TEMPLATE_CHAIN_MAX) {
            reader_fail(reader, resolved,
                        "its templates form a loop or too long a chain: the limit is %d",
                        TILED_TEMPLATE_CHAIN_MAX);
        }
        Source template;
        if (!*file || !open_linked(reader, source.path, file, &template)) {
            break;
        }
        source = template;
        object = only(source.root, "object", "objects");
    }
    if (gid_owner.root) {
        inherit_from_tile(reader, resolved, &gid_owner);
    }
    return resolved;
}
