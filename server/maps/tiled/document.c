#include "server/maps/tiled/document.h"

#include <ctype.h>
#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <libxml/parserInternals.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "server/maps/tiled/tiled_limits.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/game/map/map.h"

typedef enum {
    ATTACH_TO_LIST, /* A new node, appended to the parent's list `key`. */
    ATTACH_AS_KEY,  /* A new node, as the parent's `key`. */
    MERGE,          /* No node of its own: it adds to the parent. */
} Attachment;

typedef struct {
    const char *element;
    Attachment attachment;
    const char *key;
    const char *type;     /* The "type" that JSON gives such a node. */
    const char *body_key; /* Where the element's text goes. */
} XmlRule;

/* Any other element is skipped, with all that it holds. */
static const XmlRule rules[] = {
    {"layer", ATTACH_TO_LIST, "layers", "tilelayer", NULL},
    {"objectgroup", ATTACH_TO_LIST, "layers", "objectgroup", NULL},
    {"group", ATTACH_TO_LIST, "layers", "group", NULL},
    {"data", MERGE, NULL, NULL, "data"},
    {"chunk", ATTACH_TO_LIST, "chunks", NULL, "data"},
    {"object", ATTACH_TO_LIST, "objects", NULL, NULL},
    {"point", ATTACH_AS_KEY, "point", NULL, NULL},
    {"ellipse", ATTACH_AS_KEY, "ellipse", NULL, NULL},
    {"capsule", ATTACH_AS_KEY, "capsule", NULL, NULL},
    {"polygon", ATTACH_AS_KEY, "polygon", NULL, NULL},
    {"polyline", ATTACH_AS_KEY, "polyline", NULL, NULL},
    {"text", ATTACH_AS_KEY, "text", NULL, "text"},
    {"tileset", ATTACH_TO_LIST, "tilesets", NULL, NULL},
    {"tile", ATTACH_TO_LIST, "tiles", NULL, NULL},
    {"tileoffset", ATTACH_AS_KEY, "tileoffset", NULL, NULL},
    {"image", ATTACH_AS_KEY, "image", NULL, NULL},
    {"objecttype", ATTACH_TO_LIST, "objecttypes", NULL, NULL},
    {"properties", MERGE, NULL, NULL, NULL},
    {"property", ATTACH_TO_LIST, "properties", NULL, "value"},
};

/* libxml2 hands over five pointers for each attribute. */
enum { ATTRIBUTE_NAME = 0, ATTRIBUTE_VALUE = 3, ATTRIBUTE_VALUE_END = 4, ATTRIBUTE_FIELDS = 5 };

typedef struct {
    json_t *node; /* NULL inside a skipped element. */
    const char *body_key;
} OpenElement;

typedef struct {
    xmlParserCtxt *parser;
    const char *path;
    int lines_skipped;
    Error *error;
    bool failed;
    json_t *root;
    int node_count;
    OpenElement open[TILED_XML_DEPTH_MAX + 1]; /* The first stands for the document. */
    int depth;
    char *body;
    int body_size, body_capacity;
} XmlBuilder;

static int current_line(const XmlBuilder *builder)
{
    return xmlSAX2GetLineNumber(builder->parser) + builder->lines_skipped;
}

static void note_failure(XmlBuilder *builder, const char *cause, const char *detail)
{
    if (!builder->failed) {
        error_set(builder->error, "%s:%d: %s%s", builder->path, current_line(builder), cause,
                  detail);
    }
    builder->failed = true;
}

static void refuse_past(XmlBuilder *builder, const char *cause, int limit)
{
    char detail[32];
    snprintf(detail, sizeof detail, ": the limit is %d", limit);
    note_failure(builder, cause, detail);
    xmlStopParser(builder->parser);
}

static void append_body(XmlBuilder *builder, const void *text, int size)
{
    builder->body =
        memory_reserve(builder->body, &builder->body_capacity, builder->body_size + size + 1, 1);
    memcpy(builder->body + builder->body_size, text, size);
    builder->body_size += size;
    builder->body[builder->body_size] = '\0';
}

/* A parser that expands no entities leaves each ampersand in this form. */
static json_t *attribute_value(const xmlChar **attribute)
{
    static const char ampersand[] = "&#38;";
    const char *end = (const char *)attribute[ATTRIBUTE_VALUE_END];
    const char *from = (const char *)attribute[ATTRIBUTE_VALUE];
    char *text = NEW_ARRAY(char, end - from + 1);
    for (char *to = text; from < end; to++) {
        *to = *from;
        from += strncmp(from, ampersand, strlen(ampersand)) == 0 ? strlen(ampersand) : 1;
    }
    json_t *value = json_string(text);
    free(text);
    return value;
}

/* The oldest encoding has an element for each cell. They are gathered as CSV. */
static void append_cell(XmlBuilder *builder, int attribute_count, const xmlChar **attributes)
{
    append_body(builder, "0", 1);
    for (int i = 0; i < attribute_count; i++) {
        const xmlChar **attribute = attributes + i * ATTRIBUTE_FIELDS;
        if (xmlStrEqual(attribute[ATTRIBUTE_NAME], BAD_CAST "gid")) {
            append_body(builder, attribute[ATTRIBUTE_VALUE],
                        (int)(attribute[ATTRIBUTE_VALUE_END] - attribute[ATTRIBUTE_VALUE]));
        }
    }
    append_body(builder, ",", 1);
}

static json_t *attach(json_t *parent, const XmlRule *rule)
{
    if (rule->attachment == MERGE) {
        return parent;
    }
    json_t *node = json_object();
    if (rule->attachment == ATTACH_AS_KEY) {
        json_object_set_new(parent, rule->key, node);
        return node;
    }
    if (!json_is_array(json_object_get(parent, rule->key))) {
        json_object_set_new(parent, rule->key, json_array());
    }
    json_array_append_new(json_object_get(parent, rule->key), node);
    return node;
}

static const XmlRule *find_rule(const char *element)
{
    for (int i = 0; i < COUNT_OF(rules); i++) {
        if (strcmp(rules[i].element, element) == 0) {
            return &rules[i];
        }
    }
    return NULL;
}

static OpenElement open_element(XmlBuilder *builder, const char *name, int attribute_count,
                                const xmlChar **attributes)
{
    const XmlRule root_rule = {name, MERGE, NULL, name, NULL};
    const XmlRule *rule = builder->depth == 0 ? &root_rule : find_rule(name);
    json_t *parent = builder->open[builder->depth].node;
    if (!rule || !parent) {
        return (OpenElement){0};
    }
    json_t *node = attach(parent, rule);
    for (int i = 0; i < attribute_count; i++) {
        const xmlChar **attribute = attributes + i * ATTRIBUTE_FIELDS;
        const char *key = (const char *)attribute[ATTRIBUTE_NAME];
        /* A merged element does not override its parent. */
        if (!json_object_get(node, key)) {
            json_object_set_new(node, key, attribute_value(attribute));
        }
    }
    if (rule->type) {
        json_object_set_new(node, "type", json_string(rule->type));
    }
    if (!json_object_get(node, DOCUMENT_LINE)) {
        json_object_set_new(node, DOCUMENT_LINE, json_integer(current_line(builder)));
    }
    builder->body_size = 0;
    return (OpenElement){node, rule->body_key};
}

static void on_start(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                     int namespace_count, const xmlChar **namespaces, int attribute_count,
                     int defaulted_count, const xmlChar **attributes)
{
    (void)prefix, (void)uri, (void)namespace_count, (void)namespaces, (void)defaulted_count;
    XmlBuilder *builder = context;
    OpenElement element = {0};
    if (builder->depth == TILED_XML_DEPTH_MAX) {
        refuse_past(builder, "elements are nested too deep", TILED_XML_DEPTH_MAX);
        return;
    }
    if (builder->open[builder->depth].body_key && xmlStrEqual(name, BAD_CAST "tile")) {
        append_cell(builder, attribute_count, attributes);
    } else if (++builder->node_count > TILED_NODES_MAX) {
        refuse_past(builder, "too many elements", TILED_NODES_MAX);
        return;
    } else {
        element = open_element(builder, (const char *)name, attribute_count, attributes);
    }
    builder->open[++builder->depth] = element;
}

static void on_end(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri)
{
    (void)name, (void)prefix, (void)uri;
    XmlBuilder *builder = context;
    OpenElement element = builder->open[builder->depth--];
    if (element.body_key && builder->body_size > 0) {
        if (!json_object_get(element.node, element.body_key)) {
            json_object_set_new(element.node, element.body_key, json_string(builder->body));
        }
        builder->body_size = 0;
    }
}

static void on_text(void *context, const xmlChar *text, int size)
{
    XmlBuilder *builder = context;
    if (builder->open[builder->depth].body_key) {
        append_body(builder, text, size);
    }
}

/* NOLINTBEGIN(readability-non-const-parameter): libxml2 fixes this signature. */
static void on_entity_declared(void *context, const xmlChar *name, int type,
                               const xmlChar *public_id, const xmlChar *system_id, xmlChar *content)
{
    (void)type, (void)public_id, (void)system_id, (void)content;
    XmlBuilder *builder = context;
    note_failure(builder, "XML entities are not allowed, and this declares ", (const char *)name);
    xmlStopParser(builder->parser);
}
/* NOLINTEND(readability-non-const-parameter) */

static void report_fault(XmlBuilder *builder)
{
    const xmlError *fault = xmlCtxtGetLastError(builder->parser);
    note_failure(builder, "bad XML: ", fault && fault->message ? fault->message : "unreadable");
}

/* The first fault is the one that explains the rest. */
__attribute__((format(printf, 2, 3))) static void on_fault(void *context, const char *format, ...)
{
    (void)format;
    XmlBuilder *builder = context;
    if (xmlCtxtGetLastError(builder->parser)->level == XML_ERR_FATAL) {
        report_fault(builder);
    }
}

/* It refuses a document that declares an entity, and opens no other file or address. */
static json_t *xml_tree_parse(const char *text, const char *path, Error *error)
{
    XmlBuilder builder = {.path = path, .error = error, .root = json_object()};
    builder.open[0].node = builder.root;
    for (; *text != '<'; text++) {
        builder.lines_skipped += *text == '\n';
    }
    /* libxml2 would set itself up on first use, but not safely from two threads of a sweep. */
    static uv_once_t set_up = UV_ONCE_INIT;
    uv_once(&set_up, xmlInitParser);
    builder.parser = xmlCreateMemoryParserCtxt(text, (int)strlen(text));
    /* The text is UTF-8 by now, whatever its declaration says. */
    xmlCtxtUseOptions(builder.parser, XML_PARSE_NONET | XML_PARSE_IGNORE_ENC);
    *builder.parser->sax = (xmlSAXHandler){
        .initialized = XML_SAX2_MAGIC,
        .startElementNs = on_start,
        .endElementNs = on_end,
        .characters = on_text,
        .cdataBlock = on_text,
        .entityDecl = on_entity_declared,
        .error = on_fault,
    };
    builder.parser->userData = &builder;
    if (xmlParseDocument(builder.parser) != 0) {
        report_fault(&builder);
    }
    xmlFreeDoc(builder.parser->myDoc);
    xmlFreeParserCtxt(builder.parser);
    free(builder.body);
    if (builder.failed) {
        json_decref(builder.root);
        return NULL;
    }
    return builder.root;
}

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

NameKey name_key(const char *name)
{
    NameKey key;
    text_copy(key.text, sizeof key.text, name);
    for (char *c = key.text; *c; c++) {
        *c = (char)tolower((unsigned char)*c);
    }
    return key;
}

static json_t *clean_string(const char *text)
{
    char clean[MAP_TEXT_BYTES + TEXT_CHARACTER_BYTES_MAX + 1];
    text_copy(clean, sizeof clean, text);
    return json_string(clean);
}

static json_t *value_as_text(const json_t *value)
{
    if (json_is_number(value)) {
        return json_sprintf("%.17g", json_number_value(value));
    }
    if (json_is_boolean(value)) {
        return json_string(json_is_true(value) ? "true" : "false");
    }
    return clean_string(json_is_string(value) ? json_string_value(value) : "");
}

static void add_property(json_t *list, const char *name, const json_t *value, const json_t *node)
{
    NameKey key = name_key(name);
    if (json_object_get(list, key.text)) {
        return;
    }
    const char *type = json_is_object(value)  ? "class"
                       : json_is_array(value) ? "list"
                                              : document_text(node, "type");
    /* A project spells it with a capital. */
    const char *custom_key =
        json_object_get(node, "propertyType") ? "propertyType" : "propertytype";
    json_object_set_new(list, key.text,
                        json_pack("[oooo]", clean_string(name), value_as_text(value),
                                  clean_string(type),
                                  clean_string(document_text(node, custom_key))));
}

json_t *property_list_read(const json_t *properties)
{
    json_t *list = json_object();
    const char *name;
    const json_t *value;
    json_object_foreach((json_t *)properties, name, value)
    {
        add_property(list, name, value, NULL);
    }
    for (size_t i = 0; i < json_array_size(properties); i++) {
        const json_t *node = json_array_get(properties, i);
        /* An XML file of object types has "default". */
        value = json_object_get(node, json_object_get(node, "default") ? "default" : "value");
        add_property(list, document_text(node, "name"), value, node);
    }
    return list;
}

Property property_of(const json_t *entry)
{
    Property property = {"", "", "", ""};
    json_unpack((json_t *)entry, "[ssss]", &property.name, &property.value, &property.type,
                &property.custom_type);
    return property;
}
