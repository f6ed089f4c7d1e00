/* pinned-scene FILE [NEW_FILE]: plays the scene with the file's tuning, and compares its hashes
 * with the file's. Given a second file, it writes the tuning and its own hashes there instead.
 * It also checks this machine's vector code for sight against a ray for every pair. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/sim/determinism/scene.h"
#include "tests/support/sight_scene.h"

#define HASH_PREFIX "hash."

typedef struct {
    Tuning tuning;
    uint64_t hashes[MODE_COUNT];
} Pin;

/* A number that is new to the game starts from its default, and one that has gone is dropped. */
static bool take_entry(Pin *pin, const char *key, const char *value, Error *error)
{
    ModeId mode;
    if (strncmp(key, HASH_PREFIX, strlen(HASH_PREFIX)) == 0 &&
        mode_by_name(key + strlen(HASH_PREFIX), &mode)) {
        pin->hashes[mode] = strtoull(value, NULL, 16);
    }
    return tuning_find(key) < 0 || tuning_set(&pin->tuning, key, value, error);
}

static bool read_pin(const char *path, Pin *pin, Error *error)
{
    FILE *file = fopen(path, "r");
    if (file == NULL) {
        return error_set(error, "cannot read %s", path);
    }
    bool sound = true;
    for (char key[64], value[64]; sound && fscanf(file, "%63s %63s", key, value) == 2;) {
        sound = take_entry(pin, key, value, error);
    }
    (void)fclose(file);
    return sound;
}

static bool write_pin(const char *path, const Pin *pin, Error *error)
{
    FILE *file = fopen(path, "w");
    if (file == NULL) {
        return error_set(error, "cannot write %s", path);
    }
    for (ModeId mode = 0; mode < MODE_COUNT; mode++) {
        (void)fprintf(file, HASH_PREFIX "%s %016" PRIx64 "\n", mode_name(mode), pin->hashes[mode]);
    }
    for (int row = 0; row < TUNING_COUNT; row++) {
        (void)fprintf(file, "%s %g\n", tuning_row(row)->key, tuning_get(&pin->tuning, row));
    }
    return fclose(file) == 0 || error_set(error, "cannot write %s", path);
}

static bool compare(const Pin *pinned, const Pin *played, Error *error)
{
    for (ModeId mode = 0; mode < MODE_COUNT; mode++) {
        if (played->hashes[mode] != pinned->hashes[mode]) {
            return error_set(error,
                             "%s gave %016" PRIx64 ", not %016" PRIx64
                             ". If you meant to change the rules, run .ci/cross --pin",
                             mode_name(mode), played->hashes[mode], pinned->hashes[mode]);
        }
    }
    printf("%016" PRIx64 "\n", played->hashes[MODE_COUNT - 1]);
    return true;
}

static bool check_sight(Error *error)
{
    for (int i = 0; i < 2 * SIGHT_SCENES; i++) {
        const SightTally tally = sight_scene_compare(i / 2, i % 2);
        if (tally.wrong > 0 || tally.seen == 0) {
            return error_set(error, "sight scene %d has %d wrong pairs", i / 2, tally.wrong);
        }
    }
    return true;
}

static bool run(const char *path, const char *new_path, Error *error)
{
    Pin pinned = {.tuning = tuning_defaults()};
    if (!check_sight(error) || !read_pin(path, &pinned, error)) {
        return false;
    }
    Pin played = {.tuning = pinned.tuning};
    if (!scene_play(&played.tuning, played.hashes, error)) {
        return false;
    }
    return new_path != NULL ? write_pin(new_path, &played, error)
                            : compare(&pinned, &played, error);
}

int main(int argc, char **argv)
{
    Error error = {"usage: pinned-scene FILE [NEW_FILE]"};
    if (argc < 2 || argc > 3 || !run(argv[1], argv[2], &error)) {
        (void)fprintf(stderr, "%s\n", error.text);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
