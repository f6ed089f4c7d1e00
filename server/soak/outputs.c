#include "server/soak/outputs.h"

#include <errno.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

#include "protocol/recording/block.h"
#include "server/maps/mapload.h"
#include "server/soak/report.h"
#include "shared/base/memory.h"
#include "shared/math/hash.h"
#include "shared/platform/log.h"
#include "shared/platform/path.h"
#include "shared/platform/process.h"

#define MANIFEST ".sightline-soak"

enum {
    NAME_MAX_BYTES = 64,
    FINGERPRINTED_BYTES = 4096,
    UNFINISHED = 0, /* The fingerprint of a file whose soak has not ended, or was killed. */
};

struct OutFolder {
    char *path;
    FILE *manifest; /* A fingerprint and a name on each line. */
};

typedef struct {
    uint64_t fingerprint;
    char name[NAME_MAX_BYTES];
} ManifestEntry;

static OutPath path_of(const OutFolder *folder, const char *name)
{
    OutPath path;
    snprintf(path.text, sizeof path.text, "%s/%s", folder->path, name);
    return path;
}

static bool is_reserved_name(const char *name)
{
    static const char *const patterns[] = {OUT_REPORT, OUT_PAGE, OUT_SERVER_LOG, MANIFEST,
                                           ("seed-*" RECORDING_SUFFIX)};
    for (int i = 0; i < COUNT_OF(patterns); i++) {
        if (fnmatch(patterns[i], name, 0) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_taken(const OutFolder *folder, const char *name)
{
    struct stat status;
    return lstat(path_of(folder, name).text, &status) == 0;
}

/* Of its size and its start, which survive a copy of the folder. False unless it is a plain file.
 */
static bool take_fingerprint(const OutFolder *folder, ManifestEntry *entry)
{
    OutPath path = path_of(folder, entry->name);
    struct stat status;
    FILE *file =
        lstat(path.text, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path.text, "rb") : NULL;
    if (!file) {
        return false;
    }
    char start[FINGERPRINTED_BYTES];
    size_t size = fread(start, 1, sizeof start, file);
    fclose(file);
    entry->fingerprint =
        hash_bytes(hash_u64(HASH_START, (uint64_t)status.st_size), start, size) | 1;
    return true;
}

static void write_entry(OutFolder *folder, const ManifestEntry *entry)
{
    fprintf(folder->manifest, "%016" PRIx64 " %s\n", entry->fingerprint, entry->name);
    fflush(folder->manifest);
}

/* The listed files that are still as their soak left them, with their present fingerprints. */
static ManifestEntry *read_own_files(OutFolder *folder, int *count)
{
    ManifestEntry *entries = NULL;
    int capacity = 0;
    *count = 0;
    rewind(folder->manifest);
    for (char line[2 * NAME_MAX_BYTES]; fgets(line, sizeof line, folder->manifest);) {
        char *rest;
        uint64_t listed = strtoull(line, &rest, 16);
        ManifestEntry entry;
        if (sscanf(rest, " %63[^/\n]", entry.name) == 1 && is_reserved_name(entry.name) &&
            take_fingerprint(folder, &entry) &&
            (listed == UNFINISHED || listed == entry.fingerprint)) {
            entries = memory_reserve(entries, &capacity, *count + 1, sizeof entry);
            entries[(*count)++] = entry;
        }
    }
    return entries;
}

static bool empty_manifest(OutFolder *folder)
{
    rewind(folder->manifest);
    return ftruncate(fileno(folder->manifest), 0) == 0;
}

static void adopt(OutFolder *folder, const char *name)
{
    ManifestEntry entry;
    snprintf(entry.name, sizeof entry.name, "%s", name);
    if (take_fingerprint(folder, &entry)) {
        write_entry(folder, &entry);
    }
}

/* Where the list is missing, the report of a soak still shows whose files these are. */
static void adopt_unlisted(OutFolder *folder)
{
    struct stat status;
    if (fstat(fileno(folder->manifest), &status) != 0 || status.st_size > 0 ||
        stat(path_of(folder, OUT_REPORT).text, &status) != 0 || !S_ISREG(status.st_mode)) {
        return;
    }
    json_t *report = json_load_file(path_of(folder, OUT_REPORT).text, 0, NULL);
    if (fnmatch("sightline-soak --*", report_string(report, "repeat"), 0) == 0 &&
        is_taken(folder, OUT_PAGE)) {
        adopt(folder, OUT_REPORT);
        adopt(folder, OUT_PAGE);
        if (json_is_null(report_find(report, "hash")) && report_find(report, "tick_us.max")) {
            adopt(folder, OUT_SERVER_LOG);
        }
    }
    json_decref(report);
}

static bool check_name_is_free(const OutFolder *folder, const char *name, const ManifestEntry *own,
                               int count, Error *error)
{
    for (int i = 0; i < count; i++) {
        if (strcmp(own[i].name, name) == 0) {
            return true;
        }
    }
    return !is_taken(folder, name) ||
           error_set(error, "%s is not as a soak left it: move it, or give --out another folder",
                     path_of(folder, name).text);
}

static bool clear(OutFolder *folder, const SoakSettings *settings, Error *error)
{
    adopt_unlisted(folder);
    int count;
    ManifestEntry *own = read_own_files(folder, &count);
    bool cleared = check_name_is_free(folder, OUT_REPORT, own, count, error) &&
                   check_name_is_free(folder, OUT_PAGE, own, count, error) &&
                   (!command_line_starts_server(settings) ||
                    check_name_is_free(folder, OUT_SERVER_LOG, own, count, error));
    for (int i = 0; cleared && i < count; i++) {
        OutPath path = path_of(folder, own[i].name);
        cleared = remove(path.text) == 0 || errno == ENOENT ||
                  error_set(error, "cannot remove %s: %s", path.text, strerror(errno));
    }
    free(own);
    return cleared && (empty_manifest(folder) || error_set(error, "%s: cannot write here: %s",
                                                           folder->path, strerror(errno)));
}

static bool lock(OutFolder *folder, const char *path, Error *error)
{
    folder->path = realpath(path, NULL);
    folder->manifest = folder->path ? fopen(path_of(folder, MANIFEST).text, "a+e") : NULL;
    if (!folder->manifest) {
        return error_set(error, "%s: cannot write here: %s", path, strerror(errno));
    }
    /* Some file systems have no locks, which is no reason to refuse. */
    return flock(fileno(folder->manifest), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK ||
           error_set(error, "%s: another soak is writing to this folder", path);
}

static void destroy(OutFolder *folder)
{
    if (folder->manifest) {
        fclose(folder->manifest);
    }
    free(folder->path);
    free(folder);
}

/* With any folders above it. */
static bool make_folder(const char *path, Error *error)
{
    char part[FILE_PATH_BYTES - NAME_MAX_BYTES];
    size_t length = strlen(path);
    int status = length < sizeof part ? UV_ENOENT : UV_ENAMETOOLONG;
    for (size_t end = 1; end <= length && length < sizeof part; end++) {
        if (path[end] == '/' || path[end] == '\0') {
            snprintf(part, sizeof part, "%.*s/", (int)end, path);
            uv_fs_t request;
            status = uv_fs_mkdir(NULL, &request, part, 0777, NULL);
            uv_fs_req_cleanup(&request);
            if (status == UV_EEXIST) {
                status = uv_fs_access(NULL, &request, part, W_OK, NULL);
                uv_fs_req_cleanup(&request);
            }
        }
    }
    return status == 0 || error_set(error, "%s: cannot write here: %s", path, uv_strerror(status));
}

/* NULL if it is in use, or if somebody else's file has a name that this soak needs. */
static OutFolder *open_folder(const SoakSettings *settings, Error *error)
{
    OutFolder *folder = NEW(OutFolder);
    if (lock(folder, settings->out, error) && clear(folder, settings, error)) {
        return folder;
    }
    destroy(folder);
    return NULL;
}

void out_folder_close(OutFolder *folder)
{
    if (!folder) {
        return;
    }
    int count;
    ManifestEntry *own = read_own_files(folder, &count);
    bool emptied = empty_manifest(folder);
    for (int i = 0; emptied && i < count; i++) {
        write_entry(folder, &own[i]);
    }
    free(own);
    destroy(folder);
}

OutPath out_folder_claim(OutFolder *folder, const char *name)
{
    if (!folder) {
        return (OutPath){""};
    }
    ManifestEntry entry = {.fingerprint = UNFINISHED};
    snprintf(entry.name, sizeof entry.name, "%s", name);
    write_entry(folder, &entry);
    return path_of(folder, name);
}

OutPath out_folder_claim_recording(OutFolder *folder, uint64_t seed)
{
    char name[NAME_MAX_BYTES];
    snprintf(name, sizeof name, "seed-%" PRIu64 RECORDING_SUFFIX, seed);
    for (int copy = 2; folder && is_taken(folder, name); copy++) {
        snprintf(name, sizeof name, "seed-%" PRIu64 "-%d" RECORDING_SUFFIX, seed, copy);
    }
    return out_folder_claim(folder, name);
}

void outputs_keep_recording_if(const OutPath *path, bool failed)
{
    if (path->text[0] && !failed) {
        remove(path->text);
    }
}

/* ---- Checks before a run ---- */

static void add_program(FileSet *files, const char *name)
{
    char path[FILE_PATH_BYTES];
    Error ignored;
    if (process_find_sibling(name, path, sizeof path, &ignored)) {
        file_set_add(files, "a program that the soak runs", path);
    }
}

static void add_what_is_in_use(FileSet *files, const SoakSettings *settings)
{
    if (settings->map && file_exists(settings->map)) {
        MapOptions options = map_options_defaults();
        file_set_add(files, "the map", settings->map);
        map_files_add(files, settings->map, &options);
    }
    file_set_add(files, "the config file", settings->config);
    for (int i = 0; i < settings->merge.count; i++) {
        file_set_add(files, "a report to merge", settings->merge.items[i]);
    }
    file_set_add(files, "the report to compare with", settings->compare);
    add_program(files, "sightline-soak");
    add_program(files, "sightline-server");
    file_set_add(files, "where the soak prints", "/dev/stdout");
    file_set_add(files, "where the soak prints", "/dev/stderr");
}

static OutPath in_out_folder(const SoakSettings *settings, const char *name)
{
    OutPath path;
    snprintf(path.text, sizeof path.text, "%s/%s", settings->out, name);
    return path;
}

static bool add_out_files(FileSet *files, const SoakSettings *settings, Error *error)
{
    /* The page is the same wherever it goes, so --html may name this copy of it. */
    OutPath page = in_out_folder(settings, OUT_PAGE);
    bool is_html = settings->html && path_is_same_place(settings->html, page.text);
    return (is_html || file_set_add_output(files, "the page of --out", page.text, error)) &&
           file_set_add_output(files, "the report of --out",
                               in_out_folder(settings, OUT_REPORT).text, error) &&
           (!command_line_starts_server(settings) ||
            file_set_add_output(files, "the server's log",
                                in_out_folder(settings, OUT_SERVER_LOG).text, error));
}

static bool check_name(const SoakSettings *settings, const char *role, const char *path,
                       Error *error)
{
    if (!settings->out || !path) {
        return true;
    }
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    return !is_reserved_name(name) || strcmp(name, OUT_PAGE) == 0 ||
           !path_is_same_place(path, in_out_folder(settings, name).text) ||
           error_set(error, "cannot write %s to %s: that is a file of --out", role, path);
}

/* False if an output would replace an input or another output. The --out folder must exist. */
static bool are_distinct(const SoakSettings *settings, Error *error)
{
    if (!settings->out && !settings->html && !settings->junit) {
        return true;
    }
    FileSet files = {0};
    add_what_is_in_use(&files, settings);
    bool apart = (!settings->out || add_out_files(&files, settings, error)) &&
                 file_set_add_output(&files, "the page", settings->html, error) &&
                 file_set_add_output(&files, "the JUnit file", settings->junit, error) &&
                 check_name(settings, "the page", settings->html, error) &&
                 check_name(settings, "the JUnit file", settings->junit, error);
    file_set_release(&files);
    return apart;
}

/* A file is replaced by a draft that is made beside it, but a pipe or device is written to. */
static int probe_file(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        return path[0] ? path_probe_create(path) : UV_ENOENT;
    }
    if (!S_ISREG(status.st_mode)) {
        return S_ISDIR(status.st_mode) ? UV_EISDIR : 0;
    }
    uv_fs_t request;
    int result = uv_fs_realpath(NULL, &request, path, NULL);
    result = result == 0 ? path_probe_create(request.ptr) : result;
    uv_fs_req_cleanup(&request);
    return result;
}

static bool can_write(const char *path, Error *error)
{
    int status = path ? probe_file(path) : 0;
    return status == 0 || error_set(error, "cannot write %s: %s", path, uv_strerror(status));
}

int outputs_prepare(const SoakSettings *settings, OutFolder **folder, Error *error)
{
    if (settings->out && !make_folder(settings->out, error)) {
        return EXIT_FAILURE;
    }
    if (!are_distinct(settings, error)) {
        return EXIT_USAGE;
    }
    if (!can_write(settings->html, error) || !can_write(settings->junit, error)) {
        return EXIT_FAILURE;
    }
    *folder = settings->out ? open_folder(settings, error) : NULL;
    return *folder || !settings->out ? PROGRAM_CONTINUE : EXIT_FAILURE;
}
