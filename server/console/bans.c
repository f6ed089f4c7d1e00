#include "server/console/bans.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/transport/address.h"
#include "server/config/values.h"
#include "server/io/words.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/cli/text_file.h"

enum { BANS_FILE_BYTES_MAX = 4 * 1024 * 1024 };

#define HEADING "# Banned addresses, one a line, each with a note.\n"

bool bans_read_address(const char *text, uint32_t *ip)
{
    Address address;
    Error ignored;
    if (value_to_address(text, &address, &ignored)) {
        *ip = address.ip;
        return true;
    }
    return address_parse_ip(text, ip);
}

static bool take_line(Bans *bans, char *line, int line_number, Error *error)
{
    if (line[0] == '\0' || line[0] == '#' || line[0] == ';') {
        return true;
    }
    Ban ban = {.line_number = line_number};
    text_copy(ban.note, sizeof ban.note, words_cut_first(line));
    if (!bans_read_address(line, &ban.ip)) {
        return error_set(error, "'%s' is not an IPv4 address", line);
    }
    if (bans->count == BANS_MAX) {
        return error_set(error, "the limit is %d bans", BANS_MAX);
    }
    bans->items = memory_reserve(bans->items, &bans->capacity, bans->count + 1, sizeof ban);
    bans->items[bans->count++] = ban;
    return true;
}

/* Adds one line to the text, and any ban on it to the list. */
static bool append(Bans *bans, char *line, Error *error)
{
    buffer_printf(&bans->text, "%s\n", line);
    bans->line_count++;
    return take_line(bans, words_trim(line), bans->line_count, error) ||
           error_set(error, "%s:%d: %s", bans->path, bans->line_count, error->text);
}

static bool is_named(const Ban *ban, const char *address_or_note)
{
    uint32_t ip = 0;
    return bans_read_address(address_or_note, &ip)
               ? ban->ip == ip
               : text_equal_ignoring_case(ban->note, address_or_note);
}

/* Appends every line of `from` but the bans that `lifted` names, which may be NULL. */
static bool copy_lines(Bans *to, const Bans *from, const char *lifted, Error *error)
{
    Buffer text = {0};
    buffer_printf(&text, "%s", from->line_count > 0 ? from->text.bytes : HEADING);
    bool sound = true;
    char *rest = text.bytes;
    for (int number = 1, next = 0; sound && *rest != '\0'; number++) {
        char *line = text_file_next_line(&rest);
        const bool is_ban = next < from->count && from->items[next].line_number == number;
        if (!is_ban || lifted == NULL || !is_named(&from->items[next], lifted)) {
            sound = append(to, line, error);
        }
        next += is_ban;
    }
    buffer_release(&text);
    return sound;
}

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
    for (char *rest = text.bytes; sound && *rest != '\0';) {
        sound = append(bans, text_file_next_line(&rest), error);
    }
    free(text.bytes);
    return sound;
}

static bool save(const Bans *bans, Error *error)
{
    if (bans->path[0] == '\0') {
        return true;
    }
    file_make_folders_for(bans->path);
    return file_write_atomically(bans->path, bans->text.bytes, (size_t)bans->text.length, error);
}

/* A copy to change, so that a failure leaves the bans in force as they were. */
static bool begin_change(const Bans *bans, const char *lifted, Bans *draft, Error *error)
{
    *draft = (Bans){0};
    memcpy(draft->path, bans->path, sizeof draft->path);
    Bans on_disk = *draft;
    const Bans *present = bans->path[0] != '\0' ? &on_disk : bans;
    bool begun = load(&on_disk, error) && copy_lines(draft, present, lifted, error);
    if (begun && lifted != NULL && draft->count == present->count) {
        begun = error_set(error, "'%s' is not banned; `bans` lists those who are", lifted);
    }
    bans_close(&on_disk);
    return begun;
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
    (void)snprintf(bans->path, sizeof bans->path, "%s", path);
    return load(bans, error);
}

void bans_close(Bans *bans)
{
    free(bans->items);
    buffer_release(&bans->text);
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
    char line[sizeof(AddressText) + BAN_NOTE_BYTES];
    (void)snprintf(line, sizeof line, "%s %s", address_ip_text(ip).text, note);
    text_copy(line, sizeof line, line);
    Bans draft;
    const bool added = begin_change(bans, NULL, &draft, error) &&
                       (bans_include(&draft, ip) || append(&draft, line, error));
    return end_change(bans, &draft, added, error);
}

bool bans_remove(Bans *bans, const char *address_or_note, Error *error)
{
    Bans draft;
    const bool removed = begin_change(bans, address_or_note, &draft, error);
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
