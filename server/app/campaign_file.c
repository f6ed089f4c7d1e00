#include "server/app/campaign_file.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/platform/log.h"
#include "shared/platform/text_file.h"

enum { FILE_BYTES_MAX = 1 << 16, VERSION = 1 };

static const char *const star_names[STAR_COUNT] = {"loot", "unseen", "time"};

static bool write_file(const char *path, const Campaign *campaign, Error *error)
{
    json_t *heists = json_object();
    for (int i = 0; i < CAMPAIGN_CHAPTERS; i++) {
        json_t *stars = json_array();
        for (int star = 0; star < STAR_COUNT; star++) {
            if (campaign->stars[i] >> star & 1) {
                json_array_append_new(stars, json_string(star_names[star]));
            }
        }
        json_object_set_new(heists, catalogue_chapter(i + 1)->name, stars);
    }
    json_t *root = json_pack("{s:i,s:o}", "version", VERSION, "stars", heists);
    char *text = json_dumps(root, JSON_INDENT(2));
    const bool written = file_write_atomically(path, text, strlen(text), error);
    free(text);
    json_decref(root);
    return written;
}

static bool read_heist(const char *name, const json_t *stars, Campaign *campaign, Error *error)
{
    const CatalogueEntry *entry = catalogue_find(name);
    if (entry == NULL || entry->chapter == 0 || !json_is_array(stars)) {
        return error_set(error, "\"%s\" is not a heist of the campaign with a list of stars", name);
    }
    for (size_t i = 0; i < json_array_size(stars); i++) {
        const char *word = json_string_value(json_array_get(stars, i));
        int star = 0;
        while (star < STAR_COUNT && !(word && text_equal_ignoring_case(word, star_names[star]))) {
            star++;
        }
        if (star == STAR_COUNT) {
            return error_set(error, "star %zu of \"%s\" is not loot, unseen or time", i + 1, name);
        }
        campaign->stars[entry->chapter - 1] |= 1U << star;
    }
    return true;
}

static bool read_stars(json_t *root, Campaign *campaign, Error *error)
{
    json_t *heists = json_object_get(root, "stars");
    if (json_integer_value(json_object_get(root, "version")) != VERSION ||
        !json_is_object(heists)) {
        return error_set(error, "this is not a campaign of version %d", VERSION);
    }
    const char *name;
    const json_t *stars;
    json_object_foreach(heists, name, stars)
    {
        if (!read_heist(name, stars, campaign, error)) {
            return false;
        }
    }
    return true;
}

bool campaign_file_open(const char *path, Campaign *campaign, Error *error)
{
    *campaign = (Campaign){0};
    FileData text = {0};
    if (file_exists(path) && !text_file_read(path, FILE_BYTES_MAX, &text, error)) {
        return false;
    }
    if (text.size == 0) {
        free(text.bytes);
        file_make_folders_for(path);
        return write_file(path, campaign, error);
    }
    json_error_t fault;
    json_t *root = json_loads(text.bytes, 0, &fault);
    free(text.bytes);
    if (root == NULL) {
        return error_set(error, "%s:%d: %s", path, fault.line, fault.text);
    }
    const bool read = read_stars(root, campaign, error);
    json_decref(root);
    return read || error_set(error, "%s: %s", path, error->text);
}

typedef struct {
    MatchJob job;
    const char *path;
    Campaign campaign;
    bool written;
    Error error;
} Save;

static void write_save(MatchJob *job)
{
    Save *save = (Save *)job;
    save->written = write_file(save->path, &save->campaign, &save->error);
}

static void finish_save(MatchJob *job)
{
    Save *save = (Save *)job;
    if (save->written) {
        log_info("campaign: %d of %d stars", campaign_star_count(&save->campaign),
                 CAMPAIGN_CHAPTERS * STAR_COUNT);
    } else {
        log_warning("the campaign's progress is not saved: %s", save->error.text);
    }
    free(save);
}

void campaign_file_save(const char *path, const Campaign *campaign, MatchWorker worker)
{
    Save *save = NEW(Save);
    *save = (Save){{write_save, finish_save}, path, .campaign = *campaign};
    worker.submit(worker.context, &save->job);
}
