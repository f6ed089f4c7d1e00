/* Settings and tokens in the browser's storage, as one key for each. The keys of settings are those
 * of settings.json. */
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/platform/storage.h"
#include "client/platform/web/imports.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"

enum { KEY_BYTES = 128, VALUE_BYTES = 256 };

typedef struct {
    char text[VALUE_BYTES];
} Text;

struct TokenSlot {
    char key[KEY_BYTES];
};

static Settings saved;

static Text write_field(const SettingField *field, const Settings *settings)
{
    const void *value = (const char *)settings + field->offset;
    Text out;
    if (field->type == SETTING_COUNT) {
        (void)snprintf(out.text, VALUE_BYTES, "%d", *(const int *)value);
    } else if (field->type == SETTING_SWITCH) {
        text_copy(out.text, VALUE_BYTES, *(const bool *)value ? "true" : "false");
    } else {
        text_copy(out.text, VALUE_BYTES,
                  field->type == SETTING_WORD ? field->words[*(const int *)value] : value);
    }
    return out;
}

static void read_field(const SettingField *field, const char *text, void *value)
{
    double number;
    if (field->type == SETTING_SWITCH) {
        *(bool *)value = strcmp(text, "true") == 0;
    } else if (field->type == SETTING_COUNT && text_to_number(text, &number) && number >= 0 &&
               number <= field->limit) {
        *(int *)value = (int)number;
    } else if (field->type == SETTING_TEXT && (field->accepts == NULL || field->accepts(text))) {
        text_copy(value, (size_t)field->limit, text);
    }
    for (int i = 0; field->type == SETTING_WORD && i < field->limit; i++) {
        *(int *)value = strcmp(text, field->words[i]) == 0 ? i : *(int *)value;
    }
}

static Text binding_key(Scheme scheme, Action action)
{
    Text key;
    (void)snprintf(key.text, VALUE_BYTES, "bindings.%s.%s", scheme_key(scheme), action_key(action));
    return key;
}

Settings storage_load_settings(SettingsFaults *faults)
{
    *faults = (SettingsFaults){0};
    saved = settings_defaults();
    Text value;
    for (int i = 0; i < setting_field_count; i++) {
        const SettingField *field = &setting_fields[i];
        if (page_load(false, field->key, value.text, VALUE_BYTES)) {
            read_field(field, value.text, (char *)&saved + field->offset);
        }
    }
    for (Scheme scheme = 0; scheme < SCHEME_COUNT; scheme++) {
        for (Action action = 0; action < ACTION_COUNT; action++) {
            Control control;
            if (page_load(false, binding_key(scheme, action).text, value.text, VALUE_BYTES) &&
                control_by_name(value.text, &control) && scheme_accepts(scheme, control)) {
                bindings_assign(&saved.bindings, scheme, action, control);
            }
        }
    }
    return saved;
}

bool storage_save_settings(const Settings *settings, Error *error)
{
    bool stored = true;
    for (int i = 0; i < setting_field_count; i++) {
        const SettingField *field = &setting_fields[i];
        const Text value = write_field(field, settings);
        if (strcmp(value.text, write_field(field, &saved).text) != 0) {
            stored &= page_store(false, field->key, value.text);
        }
    }
    for (Scheme scheme = 0; scheme < SCHEME_COUNT; scheme++) {
        for (Action action = 0; action < ACTION_COUNT; action++) {
            const Control control = settings->bindings.controls[scheme][action];
            if (!control_equal(control, saved.bindings.controls[scheme][action])) {
                stored &=
                    page_store(false, binding_key(scheme, action).text, control_name(control).text);
            }
        }
    }
    saved = *settings;
    return stored ||
           error_set(error,
                     "this browser stores nothing, so your settings last until the page closes");
}

/* The tab's own token comes first, since two tabs may play under one name. The lasting one serves
 * whoever closes the page and scans the code again. */
TokenSlot *storage_claim_token(Address server, const char *name, Token *token)
{
    (void)server;
    TokenSlot *slot = NEW(TokenSlot);
    (void)snprintf(slot->key, KEY_BYTES, "token.%s", name);
    Text hex;
    if (page_load(true, slot->key, hex.text, VALUE_BYTES) ||
        page_load(false, slot->key, hex.text, VALUE_BYTES)) {
        (void)sodium_hex2bin(token->bytes, TOKEN_BYTES, hex.text, strlen(hex.text), NULL, NULL,
                             NULL);
    }
    return slot;
}

bool storage_save_token(TokenSlot *slot, Token token, Error *error)
{
    Text hex;
    const char *value = token_is_set(token)
                            ? sodium_bin2hex(hex.text, VALUE_BYTES, token.bytes, TOKEN_BYTES)
                            : NULL;
    page_store(false, slot->key, value);
    return page_store(true, slot->key, value) || error_set(error, "this browser stores nothing");
}

void storage_release_token(TokenSlot *slot)
{
    free(slot);
}

/* main.ts reads these when the page loads again. */
void storage_note_match(const LaunchOptions *way_back)
{
    page_store(true, "match.name", way_back != NULL ? way_back->name : NULL);
    page_store(true, "match.password", way_back != NULL ? way_back->password : NULL);
    page_store(true, "match.spectate", way_back != NULL && way_back->spectate ? "true" : NULL);
}

/* A page has no folders. */
const char *storage_path(StoragePlace place)
{
    (void)place;
    return "";
}

void storage_list_maps(MapList *list)
{
    list->count = 0;
}
