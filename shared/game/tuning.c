#include "shared/game/tuning.h"

#include <stddef.h>
#include <string.h>

#include "shared/base/require.h"
#include "shared/base/text.h"

enum { KEY_BYTES = 64 };

#define DESCRIBE(group, name, ...) {#group "." #name, __VA_ARGS__},
static const TuningRow rows[] = {TUNING_TABLE(DESCRIBE)};

#define LOCATE(group, name, ...) offsetof(Tuning, group##_##name),
static const size_t offsets[] = {TUNING_TABLE(LOCATE)};

Tuning tuning_defaults(void)
{
#define STANDARD(group, name, standard, ...) .group##_##name = (standard),
    return (Tuning){TUNING_TABLE(STANDARD)};
}

const TuningRow *tuning_row(int row)
{
    REQUIRE(row >= 0 && row < TUNING_COUNT);
    return &rows[row];
}

float tuning_get(const Tuning *tuning, int row)
{
    REQUIRE(row >= 0 && row < TUNING_COUNT);
    float value;
    memcpy(&value, (const char *)tuning + offsets[row], sizeof value);
    return value;
}

int tuning_find(const char *key)
{
    for (int row = 0; row < TUNING_COUNT; row++) {
        if (text_equal_ignoring_case(rows[row].key, key)) {
            return row;
        }
    }
    return -1;
}

bool tuning_put(Tuning *tuning, int row, float value)
{
    const TuningRow *limits = tuning_row(row);
    if (!(value >= limits->least && value <= limits->most)) {
        return false;
    }
    memcpy((char *)tuning + offsets[row], &value, sizeof value);
    return true;
}

static const char *nearest_key(const char *key)
{
    const char *nearest = rows[0].key;
    for (int row = 1; row < TUNING_COUNT; row++) {
        if (text_distance(rows[row].key, key) < text_distance(nearest, key)) {
            nearest = rows[row].key;
        }
    }
    return nearest;
}

bool tuning_set(Tuning *tuning, const char *key, const char *value, Error *error)
{
    const int row = tuning_find(key);
    if (row < 0) {
        return error_set(error, "unknown tuning key '%s'; did you mean '%s'?", key,
                         nearest_key(key));
    }
    double number = 0;
    if (!text_to_number(value, &number) || number < -1e9 || number > 1e9 ||
        !tuning_put(tuning, row, (float)number)) {
        return error_set(error, "%s takes a number from %g to %g (%s), not '%s'", rows[row].key,
                         (double)rows[row].least, (double)rows[row].most, rows[row].unit, value);
    }
    return true;
}

bool tuning_assign(Tuning *tuning, const char *assignment, Error *error)
{
    const char *equals = strchr(assignment, '=');
    if (equals == NULL) {
        return error_set(error, "expected KEY=VALUE, not '%s'", assignment);
    }
    char key[KEY_BYTES];
    text_clean(key, sizeof key, assignment, (size_t)(equals - assignment));
    return tuning_set(tuning, key, equals + 1, error);
}
