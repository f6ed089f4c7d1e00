#include "server/maps/property_list.h"

#include <ctype.h>
#include <stdio.h>

#include "server/maps/document.h"
#include "shared/base/text.h"
#include "shared/game/map/map.h"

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

static void add(json_t *list, const char *name, const json_t *value, const json_t *node)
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
        add(list, name, value, NULL);
    }
    for (size_t i = 0; i < json_array_size(properties); i++) {
        const json_t *node = json_array_get(properties, i);
        /* An XML file of object types has "default". */
        value = json_object_get(node, json_object_get(node, "default") ? "default" : "value");
        add(list, document_text(node, "name"), value, node);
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
