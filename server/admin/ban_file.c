#include "server/admin/ban_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/io/words.h"
#include "shared/base/text.h"
#include "shared/platform/text_file.h"

enum { BANS_FILE_BYTES_MAX = 4 * 1024 * 1024 };

#define HEADING "# Banned addresses, one a line, each with a note.\n"

static bool take_ban(BanFile *file, char *line, Error *error)
{
    if (line[0] == '\0' || line[0] == '#' || line[0] == ';') {
        return true;
    }
    Ban ban = {.line_number = file->line_count};
    text_copy(ban.note, sizeof ban.note, words_cut_first(line));
    if (!ban_read(line, &ban, error)) {
        return false;
    }
    if (file->list.count == BANS_MAX) {
        return error_set(error, "the limit is %d bans", BANS_MAX);
    }
    ban_list_add(&file->list, &ban);
    return true;
}

/* Adds the lines to the text, and the bans on them to the list. */
static bool take_lines(BanFile *file, char *lines, Error *error)
{
    for (char *line; (line = text_file_next_line(&lines)) != NULL;) {
        buffer_add(&file->text, line, strlen(line));
        buffer_add(&file->text, "\n", 1);
        file->line_count++;
        if (!take_ban(file, words_trim(line), error)) {
            return error_set(error, "%s:%d: %s", file->path, file->line_count, error->text);
        }
    }
    return true;
}

static bool is_kept(const BanFile *file)
{
    return file->path[0] != '\0';
}

static bool holds_text(const FileData *raw, const Buffer *text)
{
    return raw->size == (size_t)text->length &&
           (raw->size == 0 || memcmp(raw->bytes, text->bytes, raw->size) == 0);
}

static bool parse(BanFile *file, bool exists, Error *error)
{
    BanFile parsed = {.revision = file->revision + 1};
    memcpy(parsed.path, file->path, sizeof parsed.path);
    FileData text = {0};
    const bool sound = !exists || (text_file_read(file->path, BANS_FILE_BYTES_MAX, &text, error) &&
                                   take_lines(&parsed, text.bytes, error));
    free(text.bytes);
    ban_file_close(sound ? file : &parsed);
    if (sound) {
        *file = parsed;
    }
    return sound;
}

static bool is_current(const BanFile *file, FileStamp stamp)
{
    return stamp.inode != 0 && memcmp(&stamp, &file->stamp, sizeof stamp) == 0;
}

static bool load(BanFile *file, Error *error)
{
    const FileStamp stamp = shared_file_stamp(file->path);
    if (is_current(file, stamp)) {
        return true;
    }
    const bool exists = stamp.inode != 0;
    FileData raw = {0};
    const bool sound = (!exists || file_read(file->path, BANS_FILE_BYTES_MAX, &raw, error)) &&
                       (holds_text(&raw, &file->text) || parse(file, exists, error));
    if (sound) {
        file->is_verbatim = holds_text(&raw, &file->text);
        file->stamp = stamp;
    }
    free(raw.bytes);
    return sound;
}

/* Reading needs the lock only against a file that is being overwritten, so it can do without. */
static bool read_locked(BanFile *file, bool sweeps, Error *error)
{
    SharedFile lock;
    const bool locked = shared_file_lock(&lock, file->path, false, error);
    const bool sound = load(file, error);
    if (locked) {
        if (sweeps) {
            shared_file_sweep(&lock);
        }
        shared_file_unlock(&lock);
    }
    return sound;
}

bool ban_file_open(BanFile *file, const char *path, Error *error)
{
    *file = (BanFile){0};
    (void)snprintf(file->path, sizeof file->path, "%s", path);
    return !is_kept(file) || read_locked(file, true, error);
}

void ban_file_close(BanFile *file)
{
    ban_list_release(&file->list);
    buffer_release(&file->text);
}

bool ban_file_refresh(BanFile *file, Error *error)
{
    return !is_kept(file) || is_current(file, shared_file_stamp(file->path)) ||
           read_locked(file, false, error);
}

static bool replace(BanFile *file, const Buffer *text, Error *error)
{
    file->stamp = (FileStamp){0}; /* Others may change the new file before it could be stamped. */
    return file_write_atomically(file->path, text->length > 0 ? text->bytes : "",
                                 (size_t)text->length, error);
}

/* A file that cannot be replaced, such as a mount point, is edited where it lies: in its own
 * encoding, and only by writes that leave it sound wherever a crash cuts them short. */
typedef struct {
    FileData raw;
    size_t unit_bytes; /* Of an ASCII character. */
    size_t low_byte;   /* Which of them holds it. */
} StoredText;

static bool stored_text_read(StoredText *stored, const char *path, Error *error)
{
    if (!file_read(path, BANS_FILE_BYTES_MAX, &stored->raw, error)) {
        return false;
    }
    const FileData unit = text_file_encode(&stored->raw, "#");
    stored->unit_bytes = unit.size;
    stored->low_byte = unit.bytes[0] != '#';
    free(unit.bytes);
    return true;
}

/* 0 for anything but ASCII. */
static char ascii_at(const StoredText *stored, size_t offset)
{
    if (offset >= stored->raw.size) {
        return '\0';
    }
    const unsigned char *unit = (const unsigned char *)stored->raw.bytes + offset;
    const bool has_high_byte = stored->unit_bytes == 2 && unit[1 - stored->low_byte] != 0;
    return (char)(has_high_byte || unit[stored->low_byte] > 0x7F ? 0 : unit[stored->low_byte]);
}

static bool append_in_place(const SharedFile *lock, const Buffer *lines, Error *error)
{
    StoredText stored;
    if (!stored_text_read(&stored, lock->path, error)) {
        return false;
    }
    Buffer text = {0};
    const bool ends_line = ascii_at(&stored, stored.raw.size - stored.unit_bytes) == '\n';
    buffer_printf(&text, "%s%s", ends_line || stored.raw.size == 0 ? "" : "\n", lines->bytes);
    const FileData encoded = text_file_encode(&stored.raw, text.bytes);
    const bool appended = shared_file_append(lock, encoded.bytes, encoded.size, error);
    free(encoded.bytes);
    buffer_release(&text);
    free(stored.raw.bytes);
    return appended;
}

/* Turns the address on each of these lines into #s. The first makes the line a comment. */
static bool strike_in_place(const SharedFile *lock, const BanList *lifted, Error *error)
{
    StoredText stored;
    if (!stored_text_read(&stored, lock->path, error)) {
        return false;
    }
    bool written = true;
    int line = 1;
    int struck = 0;
    for (size_t at = 0; at < stored.raw.size && struck < lifted->count && written;
         at += stored.unit_bytes) {
        const char c = ascii_at(&stored, at);
        const char next = ascii_at(&stored, at + stored.unit_bytes);
        if (line == lifted->items[struck].line_number && c > ' ') {
            written = shared_file_put_byte(lock, at + stored.low_byte, '#', error);
            struck += next <= ' ';
        }
        line += c == '\n' || (c == '\r' && next != '\n');
    }
    free(stored.raw.bytes);
    return written;
}

static bool save_lines(BanFile *file, const SharedFile *lock, const Buffer *lines, Error *error)
{
    if (file->is_verbatim && lock->writable) {
        if (!shared_file_append(lock, lines->bytes, (size_t)lines->length, error)) {
            return false;
        }
        const FileStamp stamp = shared_file_stamp(file->path);
        if (stamp.inode == file->stamp.inode && stamp.size == file->text.length + lines->length) {
            file->stamp = stamp;
        }
        return true;
    }
    Buffer text = {0};
    buffer_add(&text, file->text.bytes, (size_t)file->text.length);
    buffer_add(&text, lines->bytes, (size_t)lines->length);
    const bool saved =
        replace(file, &text, error) || (lock->writable && append_in_place(lock, lines, error));
    buffer_release(&text);
    return saved;
}

/* `lock` is NULL, here and below, for bans that are not kept. */
static bool add(BanFile *file, const SharedFile *lock, const BanList *bans, Error *error)
{
    Buffer lines = {0};
    buffer_printf(&lines, "%s", file->line_count == 0 ? HEADING : "");
    int count = file->list.count;
    for (int i = 0; i < bans->count; i++) {
        if (!ban_list_has(&file->list, &bans->items[i])) {
            ban_write(&bans->items[i], &lines);
            count++;
        }
    }
    bool added = true;
    if (count > BANS_MAX || file->text.length + lines.length > BANS_FILE_BYTES_MAX) {
        added = error_set(error, "%s is full: the limit is %d bans, and %d bytes", file->path,
                          BANS_MAX, BANS_FILE_BYTES_MAX);
    } else if (count > file->list.count) {
        added = (lock == NULL || save_lines(file, lock, &lines, error)) &&
                take_lines(file, lines.bytes, error);
    }
    buffer_release(&lines);
    return added;
}

bool ban_file_add(BanFile *file, const BanList *bans, Error *error)
{
    if (!is_kept(file)) {
        return add(file, NULL, bans, error);
    }
    if (file->stamp.inode == 0) {
        file_make_folders_for(file->path);
    }
    SharedFile lock;
    if (!shared_file_lock(&lock, file->path, true, error)) {
        return false;
    }
    const bool added = load(file, error) && add(file, &lock, bans, error);
    shared_file_unlock(&lock);
    return added;
}

/* The text without the lines of `lifted`. Renumbers `rest` to suit. */
static Buffer cut_lines(const BanFile *file, const BanList *lifted, BanList *rest)
{
    Buffer text = {0};
    const char *line = file->text.bytes;
    for (int number = 1, cut = 0, kept = 0; number <= file->line_count; number++) {
        const size_t length = (size_t)(strchr(line, '\n') - line) + 1;
        if (cut < lifted->count && lifted->items[cut].line_number == number) {
            cut++;
        } else {
            buffer_add(&text, line, length);
        }
        if (kept < rest->count && rest->items[kept].line_number == number) {
            rest->items[kept++].line_number -= cut;
        }
        line += length;
    }
    return text;
}

static bool lift(BanFile *file, const SharedFile *lock, const char *name, Error *error)
{
    Ban target;
    if (!ban_list_resolve(&file->list, name, &target, error)) {
        return false;
    }
    if (!ban_list_has_target(&file->list, &target)) {
        return ban_refuse_unknown(name, error);
    }
    BanList rest = ban_list_copy(&file->list);
    BanList lifted = ban_list_extract(&rest, &target);
    Buffer text = cut_lines(file, &lifted, &rest);
    bool saved = lock == NULL || replace(file, &text, error);
    if (saved) {
        ban_file_close(file);
        file->list = rest;
        file->text = text;
        file->line_count -= lifted.count;
        file->revision++;
    } else {
        ban_list_release(&rest);
        buffer_release(&text);
        saved = lock->writable && strike_in_place(lock, &lifted, error) && load(file, error);
    }
    ban_list_release(&lifted);
    return saved;
}

bool ban_file_remove(BanFile *file, const char *address_or_note, Error *error)
{
    if (!is_kept(file)) {
        return lift(file, NULL, address_or_note, error);
    }
    if (!file_exists(file->path)) {
        return load(file, error) && ban_refuse_unknown(address_or_note, error);
    }
    SharedFile lock;
    if (!shared_file_lock(&lock, file->path, false, error)) {
        return false;
    }
    file->stamp = (FileStamp){0}; /* A rewrite must not miss an edit that a coarse clock hides. */
    const bool lifted = load(file, error) && lift(file, &lock, address_or_note, error);
    shared_file_unlock(&lock);
    return lifted;
}
