#include "server/app/map_watch.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "server/config/match_config.h"
#include "server/maps/mapload.h"
#include "shared/base/memory.h"
#include "shared/game/map/catalogue.h"
#include "shared/math/hash.h"
#include "shared/platform/log.h"

/* Asking, unlike waiting for notices, also works in a folder that another machine shares. */
enum { POLL_MS = 100 };

typedef struct {
    FileSet set;
    uint64_t *stamps; /* One for each, as last seen. */
} StampedFiles;

/* A search for the files that a map uses, which takes as long as a load. */
typedef struct {
    uv_work_t request;
    char *map; /* NULL unless it is under way. */
    MapOptions options;
    FileSet found;
} Survey;

typedef enum { RELOAD_NONE, RELOAD_DUE, RELOAD_UNDER_WAY, RELOAD_DONE, RELOAD_FAILED } Reload;

struct MapWatch {
    uv_timer_t timer;
    Match *match;
    char *wall_layer;
    char *map;
    StampedFiles files; /* None for a map that is no file. */
    Survey survey;
    bool needs_survey;
    Reload reload;
    Error failure;
};

static uint64_t stamp_of(const char *path)
{
    struct stat file;
    if (stat(path, &file) != 0) {
        return 0;
    }
    const uint64_t time = hash_u64((uint64_t)file.st_ctim.tv_sec, (uint64_t)file.st_ctim.tv_nsec);
    return hash_u64(hash_u64(time, file.st_ino), (uint64_t)file.st_size);
}

static void release_files(StampedFiles *files)
{
    file_set_release(&files->set);
    free(files->stamps);
    *files = (StampedFiles){0};
}

static int index_of(const FileSet *set, const char *path)
{
    int index = 0;
    while (index < set->count && strcmp(set->files[index].path, path) != 0) {
        index++;
    }
    return index;
}

/* None is ever dropped, since a broken map names fewer files than it will once it is mended. */
static void add_file(StampedFiles *files, const char *path)
{
    const int count = files->set.count;
    if (index_of(&files->set, path) < count) {
        return;
    }
    uint64_t *stamps = NEW_ARRAY(uint64_t, count + 1);
    for (int i = 0; i < count; i++) {
        stamps[i] = files->stamps[i];
    }
    stamps[count] = stamp_of(path);
    free(files->stamps);
    files->stamps = stamps;
    file_set_add(&files->set, "a file of the map", path);
}

static bool restamp(StampedFiles *files)
{
    bool changed = false;
    for (int i = 0; i < files->set.count; i++) {
        const uint64_t stamp = stamp_of(files->set.files[i].path);
        changed |= stamp != files->stamps[i];
        files->stamps[i] = stamp;
    }
    return changed;
}

static void run_survey(uv_work_t *request)
{
    Survey *survey = &((MapWatch *)request->data)->survey;
    map_files_add(&survey->found, survey->map, &survey->options);
}

static void finish_survey(uv_work_t *request, int status)
{
    (void)status; /* Nothing cancels a request. */
    MapWatch *watch = request->data;
    Survey *survey = &watch->survey;
    for (int i = 0; i < survey->found.count && strcmp(survey->map, watch->map) == 0; i++) {
        add_file(&watch->files, survey->found.files[i].path);
    }
    file_set_release(&survey->found);
    free(survey->map);
    *survey = (Survey){0};
}

static void start_survey(MapWatch *watch)
{
    watch->needs_survey = false;
    watch->survey = (Survey){.request.data = watch,
                             .map = memory_copy_text(watch->map),
                             .options = map_options_defaults()};
    watch->survey.options.wall_layer = watch->wall_layer;
    uv_queue_work(watch->timer.loop, &watch->survey.request, run_survey, finish_survey);
}

static void follow_map_in_play(MapWatch *watch)
{
    free(watch->map);
    watch->map = memory_copy_text(match_map_name(watch->match));
    release_files(&watch->files);
    watch->reload = RELOAD_NONE;
    watch->needs_survey = !map_name_is_generated(watch->map) && catalogue_find(watch->map) == NULL;
    if (watch->needs_survey) {
        add_file(&watch->files, watch->map);
        log_info("watching %s", watch->map);
    } else {
        log_warning("--watch has nothing to watch while %s is in play: it is no file", watch->map);
    }
}

/* It may be called from deep within the match, so the telling is left to the timer. */
static void on_reloaded(void *context, const Error *failure)
{
    MapWatch *watch = context;
    watch->reload = failure == NULL ? RELOAD_DONE : RELOAD_FAILED;
    if (failure != NULL) {
        watch->failure = *failure;
    }
}

/* Players have no business with the host's folders, and a line of chat is short. */
static void strike_folder(char *text, const char *folder, size_t length)
{
    for (char *at = text; length > 1 && *at != '\0';) {
        if (strncmp(at, folder, length) == 0) {
            memmove(at, at + length, strlen(at + length) + 1);
        } else {
            at++;
        }
    }
}

static void tell_outcome(MapWatch *watch)
{
    const char *slash = strrchr(watch->map, '/');
    const char *name = slash != NULL ? slash + 1 : watch->map;
    Error line;
    if (watch->reload == RELOAD_DONE) {
        error_set(&line, "Reloaded %s", name);
    } else {
        log_warning("%s", watch->failure.text);
        strike_folder(watch->failure.text, watch->map, (size_t)(name - watch->map));
        error_set(&line, "Not reloaded: %s", watch->failure.text);
    }
    watch->reload = RELOAD_NONE;
    match_say(watch->match, line.text);
}

static void start_reload(MapWatch *watch)
{
    /* With the mode left open, one save without an exit would end the heists for good. */
    const RoundSetup setup = {watch->map, true, world_round(match_world(watch->match))->mode};
    watch->reload = RELOAD_UNDER_WAY;
    watch->needs_survey = true;
    match_change_map(watch->match, &setup, (Completion){watch, on_reloaded});
}

static void on_timer(uv_timer_t *timer)
{
    MapWatch *watch = timer->data;
    if (watch->reload == RELOAD_UNDER_WAY) {
        return;
    }
    if (strcmp(watch->map, match_map_name(watch->match)) != 0) {
        follow_map_in_play(watch);
    }
    if (watch->reload == RELOAD_DONE || watch->reload == RELOAD_FAILED) {
        tell_outcome(watch);
    }
    /* A save may take several writes, so the files must first rest for one period. */
    if (restamp(&watch->files)) {
        watch->reload = RELOAD_DUE;
    } else if (watch->reload == RELOAD_DUE) {
        start_reload(watch);
    }
    if (watch->needs_survey && watch->survey.map == NULL) {
        start_survey(watch);
    }
}

MapWatch *map_watch_create(uv_loop_t *loop, Match *match, const char *wall_layer)
{
    MapWatch *watch = NEW(MapWatch);
    watch->match = match;
    watch->wall_layer = memory_copy_text(wall_layer != NULL ? wall_layer : "");
    follow_map_in_play(watch);
    uv_timer_init(loop, &watch->timer);
    watch->timer.data = watch;
    uv_timer_start(&watch->timer, on_timer, 0, POLL_MS);
    return watch;
}

void map_watch_destroy(MapWatch *watch)
{
    if (watch != NULL) {
        release_files(&watch->files);
        free(watch->map);
        free(watch->wall_layer);
        free(watch);
    }
}
