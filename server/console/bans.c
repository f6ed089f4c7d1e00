#include "server/console/bans.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "protocol/transport/address.h"
#include "server/io/words.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/cli/text_file.h"

enum { BANS_FILE_BYTES_MAX = 4 * 1024 * 1024 };

static void find_usual_path(char *path, size_t capacity)
{
    const char *state = getenv("XDG_STATE_HOME");
    char home[FILE_PATH_BYTES];
    size_t length = sizeof home;
    if (state != NULL && state[0] == '/') {
        (void)snprintf(path, capacity, "%s/sightline/bans.txt", state);
    } else if (uv_os_homedir(home, &length) == 0) {
        (void)snprintf(path, capacity, "%s/.local/state/sightline/bans.txt", home);
    }
}

static bool append(Bans *bans, uint32_t ip, const char *note, Error *error)
{
    if (bans->count == BANS_MAX) {
        return error_set(error, "the limit is %d bans", BANS_MAX);
    }
    bans->items = memory_reserve(bans->items, &bans->capacity, bans->count + 1, sizeof(Ban));
    Ban *ban = &bans->items[bans->count++];
    ban->ip = ip;
    text_copy(ban->note, sizeof ban->note, note);
    return true;
}

static bool take_line(Bans *bans, char *line, Error *error)
{
    if (line[0] == '\0' || line[0] == '#') {
        return true;
    }
    const char *note = words_cut_first(line);
    uint32_t ip = 0;
    if (!address_parse_ip(line, &ip)) {
        return error_set(error, "'%s' is not an IPv4 address", line);
    }
    return append(bans, ip, note, error);
}

/* Appends what the file holds. */
static bool load(Bans *bans, Error *error)
{
    FileData text;
    if (!file_exists(bans->path)) {
        return true;
    }
    if (!text_file_read(bans->path, BANS_FILE_BYTES_MAX, &text, error)) {
        return false;
    }
    bool sound = true;
    char *rest = text.bytes;
    for (int number = 1; sound && *rest != '\0'; number++) {
        sound = take_line(bans, words_trim(text_file_next_line(&rest)), error) ||
                error_set(error, "%s:%d: %s", bans->path, number, error->text);
    }
    free(text.bytes);
    return sound;
}

static bool save(const Bans *bans, Error *error)
{
    if (bans->path[0] == '\0') {
        return true;
    }
    Buffer text = {0};
    buffer_printf(&text, "# Banned addresses, each with a note. The server rewrites this file.\n");
    bans_write(bans, &text);
    file_make_folders_for(bans->path);
    const bool saved = file_write_atomically(bans->path, text.bytes, (size_t)text.length, error);
    buffer_release(&text);
    return saved;
}

/* A copy to change, so that a failure leaves the bans in force as they were. */
static bool begin_change(const Bans *bans, Bans *draft, Error *error)
{
    if (bans->path[0] != '\0') {
        return bans_open(draft, bans->path, error);
    }
    *draft = (Bans){0};
    for (int i = 0; i < bans->count; i++) {
        append(draft, bans->items[i].ip, bans->items[i].note, error);
    }
    return true;
}

static bool end_change(Bans *bans, Bans *draft, bool changed, Error *error)
{
    if (!changed || !save(draft, error)) {
        bans_close(draft);
        return false;
    }
    bans_close(bans);
    *bans = *draft;
    return true;
}

bool bans_open(Bans *bans, const char *path, Error *error)
{
    *bans = (Bans){0};
    if (path == NULL) {
        find_usual_path(bans->path, sizeof bans->path);
    } else {
        (void)snprintf(bans->path, sizeof bans->path, "%s", path);
    }
    return load(bans, error);
}

void bans_close(Bans *bans)
{
    free(bans->items);
    *bans = (Bans){0};
}

bool bans_include(const Bans *bans, uint32_t ip)
{
    for (int i = 0; i < bans->count; i++) {
        if (bans->items[i].ip == ip) {
            return true;
        }
    }
    return false;
}

bool bans_add(Bans *bans, uint32_t ip, const char *note, Error *error)
{
    Bans draft;
    const bool added = begin_change(bans, &draft, error) &&
                       (bans_include(&draft, ip) || append(&draft, ip, note, error));
    return end_change(bans, &draft, added, error);
}

static bool remove_matches(Bans *bans, const char *address_or_note, Error *error)
{
    const int count = bans->count;
    bans->count = 0;
    for (int i = 0; i < count; i++) {
        const Ban ban = bans->items[i];
        if (strcmp(address_ip_text(ban.ip).text, address_or_note) != 0 &&
            !text_equal_ignoring_case(ban.note, address_or_note)) {
            bans->items[bans->count++] = ban;
        }
    }
    return bans->count < count ||
           error_set(error, "'%s' is not banned; `bans` lists those who are", address_or_note);
}

bool bans_remove(Bans *bans, const char *address_or_note, Error *error)
{
    Bans draft;
    const bool removed =
        begin_change(bans, &draft, error) && remove_matches(&draft, address_or_note, error);
    return end_change(bans, &draft, removed, error);
}

void bans_write(const Bans *bans, Buffer *out)
{
    for (int i = 0; i < bans->count; i++) {
        const Ban *ban = &bans->items[i];
        buffer_printf(out, "%s%s%s\n", address_ip_text(ban->ip).text,
                      ban->note[0] != '\0' ? " " : "", ban->note);
    }
}
