#include "server/maps/tiled/inheritance.h"

#include <stdlib.h>
#include <string.h>

#include "server/maps/tiled/document.h"
#include "server/maps/tiled/reader.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"

static TiledObject resolve(Inheritance *inheritance, const json_t *node, Tilesets *tilesets,
                           int links);

Inheritance inheritance_create(TiledReader *reader, Tilesets *tilesets, const Project *project)
{
    return (Inheritance){.reader = reader,
                         .tilesets = tilesets,
                         .project = project,
                         .template_indices = json_object()};
}

void inheritance_destroy(Inheritance *inheritance)
{
    for (int i = 0; i < inheritance->template_count; i++) {
        tiled_object_destroy(&inheritance->templates[i]);
    }
    free(inheritance->templates);
    json_decref(inheritance->template_indices);
}

void tiled_object_destroy(TiledObject *object)
{
    json_decref(object->properties[0]);
}

static int add_template(Inheritance *inheritance, LinkedFile file, int links)
{
    /* XML has a list where a JSON template has one node. */
    const json_t *node = json_object_get(file.root, "object");
    node = node ? node : json_array_get(json_object_get(file.root, "objects"), 0);
    Tilesets tilesets = tilesets_list(file.root, file.path);
    TiledObject template = resolve(inheritance, node, &tilesets, links);
    free(tilesets.items);

    int index = inheritance->template_count++;
    inheritance->templates = memory_reserve(inheritance->templates, &inheritance->template_capacity,
                                            index + 1, sizeof template);
    inheritance->templates[index] = template;
    json_object_set_new_nocheck(inheritance->template_indices, file.path, json_integer(index));
    return index;
}

/* All zero if the node has none. `links` is how many templates lead to the node. */
static TiledObject template_of(Inheritance *inheritance, const json_t *node, const char *from,
                               int links)
{
    TiledReader *reader = inheritance->reader;
    const char *name = document_text(node, "template");
    LinkedFile file = *name ? linked_file_need(reader, from, name) : (LinkedFile){0};
    if (!file.root) {
        return (TiledObject){0};
    }
    if (links < TILED_TEMPLATE_CHAIN_MAX) {
        const json_t *known = json_object_get(inheritance->template_indices, file.path);
        int index =
            known ? (int)json_integer_value(known) : add_template(inheritance, file, links + 1);
        if (inheritance->templates[index].list_count <= TILED_TEMPLATE_CHAIN_MAX) {
            return inheritance->templates[index];
        }
    }
    reader_fail(reader, NULL, "%s: templates form a loop or too long a chain: the limit is %d",
                file.path, TILED_TEMPLATE_CHAIN_MAX);
    return (TiledObject){0};
}

static void override_text(char *text, const char *own)
{
    if (*own) {
        text_copy(text, TILED_TEXT_BYTES, own);
    }
}

static bool has_shape(const json_t *node)
{
    return json_object_get(node, "polygon") || json_object_get(node, "polyline") ||
           reader_flag(node, "point") || reader_flag(node, "ellipse") ||
           reader_flag(node, "capsule");
}

/* A size and a shape are each overridden whole, or not at all. */
static void override_geometry(TiledReader *reader, TiledObject *object, const json_t *node)
{
    Pixels size = reader_pixels(reader, node, "width", "height");
    if (object->list_count == 0 || (size.x > 0 && size.y > 0)) {
        object->size = size;
    }
    if (json_object_get(node, "rotation")) {
        object->rotation_deg = reader_number(reader, node, "rotation");
    }
    if (has_shape(node)) {
        object->shape = node;
    }
}

/* The gid is counted in the tilesets of the file that holds it. */
static void override_tile(TiledReader *reader, TiledObject *object, const json_t *node,
                          Tilesets *tilesets)
{
    uint32_t gid = 0;
    if (json_object_get(node, "gid") && !gid_from_json(json_object_get(node, "gid"), &gid)) {
        reader_fail(reader, node, "gid is not a tile number");
    } else if (gid != 0) {
        object->gid = gid;
        object->tile = tilesets_tile_for_object(reader, tilesets, gid);
    }
}

static TiledObject resolve(Inheritance *inheritance, const json_t *node, Tilesets *tilesets,
                           int links)
{
    TiledObject object = template_of(inheritance, node, tilesets->path, links);
    object.node = node;
    override_text(object.name, document_text(node, "name"));
    override_text(object.class_name, document_class(node));
    override_text(object.text, document_text(json_object_get(node, "text"), "text"));
    override_geometry(inheritance->reader, &object, node);
    override_tile(inheritance->reader, &object, node, tilesets);

    for (int i = object.list_count++; i > 0; i--) {
        object.properties[i] = object.properties[i - 1];
    }
    object.properties[0] = property_list_read(json_object_get(node, "properties"));
    object.property_count += (int64_t)json_object_size(object.properties[0]);
    return object;
}

TiledObject inheritance_resolve(Inheritance *inheritance, const json_t *node)
{
    TiledObject object = resolve(inheritance, node, inheritance->tilesets, 0);
    if (object.gid != 0) {
        object.tile_properties = tile_info_properties(&object.tile);
        if (!*object.class_name) {
            override_text(object.class_name, object.tile.class_name);
        }
    }
    object.class_properties = project_defaults(inheritance->project, object.class_name);
    inheritance->property_count += object.property_count;
    if (inheritance->property_count > TILED_PROPERTIES_MAX) {
        reader_fail(inheritance->reader, node,
                    "too many properties, counting a template's for each instance: the limit is %d",
                    TILED_PROPERTIES_MAX);
    }
    return object;
}
