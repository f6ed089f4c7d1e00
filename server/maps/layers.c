#include "server/maps/layers.h"

#include <stdio.h>
#include <string.h>

#include "server/maps/document.h"
#include "server/maps/property_list.h"
#include "server/maps/spelling.h"
#include "server/maps/tiled_limits.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"

static const char *const wall_names[] = {"walls", "wall", "collision", "collisions", "obstacles"};
static const char *const low_wall_names[] = {"low walls", "low wall", "low_walls", "low-walls",
                                             "lowwalls"};

static void gather(Reader *reader, Layers *layers, int group, Pixels offset, int depth)
{
    const json_t *parent = group < 0 ? reader->root : layers->items[group].node;
    const json_t *children = json_object_get(parent, "layers");
    if (depth > TILED_GROUP_DEPTH_MAX) {
        reader_fail(reader, parent, "groups are nested too deep: the limit is %d",
                    TILED_GROUP_DEPTH_MAX);
    }
    for (size_t i = 0; i < json_array_size(children) && !reader->failed; i++) {
        const json_t *node = json_array_get(children, i);
        const char *type = document_text(node, "type");
        Pixels own = reader_pixels(reader, node, "offsetx", "offsety");
        Layer layer = {.node = node,
                       .kind = strcmp(type, "group") == 0       ? LAYER_GROUP
                               : strcmp(type, "tilelayer") == 0 ? LAYER_TILES
                                                                : LAYER_OBJECTS,
                       .group = group,
                       .offset = {offset.x + own.x, offset.y + own.y}};
        if (layer.kind == LAYER_OBJECTS && strcmp(type, "objectgroup") != 0) {
            continue;
        }
        if (layer.kind != LAYER_GROUP && layers->count - layers->group_count == TILED_LAYERS_MAX) {
            reader_fail(reader, NULL, "too many layers: the limit is %d", TILED_LAYERS_MAX);
            return;
        }
        text_copy(layer.name, sizeof layer.name, document_text(node, "name"));
        layers->items =
            memory_reserve(layers->items, &layers->capacity, layers->count + 1, sizeof layer);
        layers->items[layers->count++] = layer;
        if (layer.kind == LAYER_GROUP) {
            layers->group_count++;
            gather(reader, layers, layers->count - 1, layer.offset, depth + 1);
        }
    }
}

/* A layer's own name wins over its group's. */
static void inherit_from_groups(Layers *layers)
{
    for (int i = 0; i < layers->count; i++) {
        Layer *layer = &layers->items[i];
        if (layer->builds == TILE_FLOOR && layer->group >= 0) {
            layer->builds = layers->items[layer->group].builds;
        }
    }
}

/* Returns whether any layer has one of the names, in any letter case. */
static bool mark_named(Layers *layers, const char *const *names, int name_count, Tile builds)
{
    bool found = false;
    for (int i = 0; i < layers->count; i++) {
        for (int k = 0; k < name_count; k++) {
            if (text_equal_ignoring_case(layers->items[i].name, names[k])) {
                layers->items[i].builds = builds;
                found = true;
            }
        }
    }
    return found;
}

/* A tile layer of exactly that name wins over any other that resembles it. */
static bool mark_chosen(Layers *layers, const char *wall_layer)
{
    char name[LAYER_NAME_BYTES];
    text_copy(name, sizeof name, wall_layer);
    bool found = false;
    for (int i = 0; i < layers->count; i++) {
        if (layers->items[i].kind == LAYER_TILES && strcmp(layers->items[i].name, name) == 0) {
            layers->items[i].builds = TILE_WALL;
            found = true;
        }
    }
    return found || mark_named(layers, &(const char *){name}, 1, TILE_WALL);
}

/* Its name is nearly one of these, or its class is. */
static bool warn_if_meant(Reader *reader, const Layer *layer, const char *const *names, int count)
{
    for (int i = 0; i < count; i++) {
        if (spelling_is_near(layer->name, names[i]) ||
            spelling_is_near(name_key(document_text(layer->node, "class")).text, names[i])) {
            notes_add(reader->warnings,
                      "nothing on the layer \"%s\" is solid: did you mean to name it \"%s\"?",
                      layer->name, names[i]);
            return true;
        }
    }
    return false;
}

static void warn_of_properties(Reader *reader, const json_t *node, const char *owner,
                               const char *name)
{
    json_t *list = property_list_read(json_object_get(node, "properties"));
    const char *quote = *name ? "\"" : "";
    for (void *entry = json_object_iter(list); entry; entry = json_object_iter_next(list, entry)) {
        notes_add(reader->warnings,
                  "%s%s%s%s: the property \"%s\" is ignored: only objects take properties", owner,
                  quote, name, quote, property_of(json_object_iter_value(entry)).name);
    }
    json_decref(list);
}

static void fail_without_walls(Reader *reader, const Layers *layers, const char *wall_layer)
{
    char list[600] = "none";
    size_t length = 0;
    for (int i = 0; i < layers->count && length < sizeof list; i++) {
        length += snprintf(list + length, sizeof list - length, "%s\"%s\"", i > 0 ? ", " : "",
                           layers->items[i].name);
    }
    if (wall_layer) {
        reader_fail(reader, NULL, "--wall-layer names \"%s\", but the map's layers are: %s",
                    wall_layer, list);
    } else {
        reader_fail(reader, NULL,
                    "no layer is named walls, wall, collision, collisions or obstacles. Rename "
                    "one, or choose it with --wall-layer. The map's layers are: %s",
                    list);
    }
}

Layers layers_find(Reader *reader, const char *wall_layer)
{
    Layers layers = {0};
    gather(reader, &layers, -1, (Pixels){0, 0}, 0);
    mark_named(&layers, low_wall_names, COUNT_OF(low_wall_names), TILE_LOW_WALL);
    bool has_walls = wall_layer ? mark_chosen(&layers, wall_layer)
                                : mark_named(&layers, wall_names, COUNT_OF(wall_names), TILE_WALL);
    if (!has_walls) {
        fail_without_walls(reader, &layers, wall_layer);
    }
    inherit_from_groups(&layers);
    warn_of_properties(reader, reader->root, "the map", "");
    for (int i = 0; i < layers.count; i++) {
        const Layer *layer = &layers.items[i];
        warn_of_properties(reader, layer->node, "the layer ", layer->name);
        if (layer->builds == TILE_FLOOR && !warn_if_meant(reader, layer, low_wall_names, 1) &&
            !wall_layer) {
            warn_if_meant(reader, layer, wall_names, COUNT_OF(wall_names));
        }
    }
    return layers;
}
