#include "server/maps/document.h"

#include <string.h>

#include "server/maps/tiled_limits.h"
#include "server/maps/xml_tree.h"

/* A tree takes many times the memory of its text, so it is sized before it is built. */
static bool json_is_small_enough(const char *text, const char *path, Error *error)
{
    int nodes = 0;
    int values = 0;
    for (const char *c = text; *c; c++) {
        nodes += *c == '{' || *c == '[';
        values += *c == ',';
    }
    if (nodes > TILED_NODES_MAX) {
        return error_set(error, "%s: too many objects and lists: the limit is %d", path,
                         TILED_NODES_MAX);
    }
    return values <= TILED_VALUES_MAX ||
           error_set(error, "%s: too many values: the limit is %d. Save the layers as Base64", path,
                     TILED_VALUES_MAX);
}

static json_t *parse_json(const char *text, const char *path, Error *error)
{
    if (!json_is_small_enough(text, path, error)) {
        return NULL;
    }
    json_error_t fault;
    json_t *root = json_loads(text, 0, &fault);
    if (!root) {
        error_set(error, "%s:%d: bad JSON: %s", path, fault.line, fault.text);
    }
    return root;
}

json_t *document_parse(const char *text, const char *path, Error *error)
{
    char first = text[strspn(text, " \t\r\n")];
    if (first == '<') {
        return xml_tree_parse(text, path, error);
    }
    if (first == '{') {
        return parse_json(text, path, error);
    }
    error_set(error, "%s: %s", path,
              first ? "this is not a Tiled file, which would be XML or a JSON object"
                    : "the file is empty");
    return NULL;
}

json_t *document_parse_list(const char *text, const char *path, Error *error)
{
    return text[strspn(text, " \t\r\n")] == '[' ? parse_json(text, path, error)
                                                : document_parse(text, path, error);
}

const char *document_text(const json_t *node, const char *key)
{
    const char *text = json_string_value(json_object_get(node, key));
    return text ? text : "";
}

/* Tiled 1.9 alone calls it "class". */
const char *document_class(const json_t *node)
{
    return document_text(node, *document_text(node, "class") ? "class" : "type");
}
