#include "server/match/player_name.h"

#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/math/hash.h"

enum {
    /* One character of three bytes folds to as many as eighteen. */
    FOLDED_MAX = 6 * NAME_BYTES,
    BRAILLE_BLANK = 0x2800,
};

typedef struct {
    int32_t points[FOLDED_MAX];
    int count;
} Folded;

/* Cyrillic and Greek letters whose small or capital form passes for a Latin one, and the Latin
 * letters and digits that a sans-serif face draws alike. */
static const struct {
    char latin;
    int32_t lookalikes[6];
} HOMOGLYPHS[] = {
    {'a', {0x430, 0x3B1}}, {'b', {0x432, 0x3B2}},
    {'c', {0x441}},        {'d', {0x501}},
    {'e', {0x435, 0x3B5}}, {'h', {0x43D, 0x3B7, 0x4BB}},
    {'j', {0x458, 0x3F3}}, {'i', {0x456, 0x3B9, 0x4CF, 0x131, 'l', '|'}},
    {'k', {0x43A, 0x3BA}}, {'m', {0x43C, 0x3BC}},
    {'n', {0x3BD}},        {'o', {0x43E, 0x3BF, '0'}},
    {'p', {0x440, 0x3C1}}, {'s', {0x455}},
    {'t', {0x442, 0x3C4}}, {'x', {0x445, 0x3C7}},
    {'y', {0x443, 0x3C5}}, {'z', {0x3B6}},
};

static bool is_space(int32_t point)
{
    return utf8proc_category(point) == UTF8PROC_CATEGORY_ZS || point == BRAILLE_BLANK;
}

/* Empty for text that is malformed, or too long to be a name. */
static Folded fold(const char *text)
{
    const utf8proc_option_t options = UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT |
                                      UTF8PROC_CASEFOLD | UTF8PROC_IGNORE;
    Folded folded = {0};
    const utf8proc_ssize_t count =
        utf8proc_decompose((const uint8_t *)text, 0, folded.points, FOLDED_MAX, options);
    bool after_space = false;
    for (int i = 0; i < count && count <= FOLDED_MAX; i++) {
        const int32_t point = folded.points[i];
        if (is_space(point)) {
            after_space = folded.count > 0;
        } else if (point != '"') { /* The console takes quotes off. */
            if (after_space) {
                folded.points[folded.count++] = ' ';
            }
            folded.points[folded.count++] = point;
            after_space = false;
        }
    }
    return folded;
}

static int32_t latin_twin(int32_t point)
{
    for (int row = 0; row < COUNT_OF(HOMOGLYPHS); row++) {
        for (int i = 0; i < COUNT_OF(HOMOGLYPHS[row].lookalikes); i++) {
            if (HOMOGLYPHS[row].lookalikes[i] == point) {
                return HOMOGLYPHS[row].latin;
            }
        }
    }
    return point;
}

static uint64_t skeleton_of(const char *text)
{
    const Folded folded = fold(text);
    uint64_t hash = HASH_START;
    for (int i = 0; i < folded.count; i++) {
        hash = hash_u64(hash, (uint64_t)latin_twin(folded.points[i]));
    }
    return hash;
}

static void tidy(char out[NAME_BYTES], const char *wanted)
{
    text_copy(out, NAME_BYTES, wanted);
    size_t written = 0;
    for (const char *at = out; *at != '\0';) {
        int32_t point = 0;
        const size_t size = (size_t)utf8proc_iterate((const uint8_t *)at, -1, &point);
        if (!is_space(point)) {
            memmove(out + written, at, size);
            written += size;
        } else if (written > 0 && out[written - 1] != ' ') {
            out[written++] = ' ';
        }
        at += size;
    }
    text_clean(out, NAME_BYTES, out, written);
}

/* `ban` would take it for one, with or without its quotes. */
static bool reads_as_address(const char *name)
{
    const Folded folded = fold(name);
    int dots = 0;
    for (int i = 0; i < folded.count; i++) {
        const int32_t point = folded.points[i];
        if (point > 'z' || strchr("0123456789.:/", point) == NULL) {
            return false;
        }
        dots += point == '.';
    }
    return dots == 3;
}

PlayerName player_name_choose(const char *wanted, const char *fallback, NameIsTaken *is_taken,
                              const void *context)
{
    char base[NAME_BYTES];
    tidy(base, wanted);
    if (fold(base).count == 0) {
        tidy(base, fallback);
    }
    PlayerName name = {.skeleton = skeleton_of(base)};
    memcpy(name.text, base, NAME_BYTES);
    bool usable = !reads_as_address(base) && !is_taken(context, name.skeleton);
    for (int number = 2; !usable; number++) {
        char suffix[16];
        const size_t suffix_length = (size_t)snprintf(suffix, sizeof suffix, " %d", number);
        const size_t kept = text_copy(name.text, NAME_BYTES - suffix_length, base);
        memcpy(name.text + kept, suffix, suffix_length + 1);
        name.skeleton = skeleton_of(name.text);
        usable = !is_taken(context, name.skeleton);
    }
    return name;
}

bool player_name_matches(const char *name, const char *typed)
{
    const Folded a = fold(name);
    const Folded b = fold(typed);
    return a.count == b.count && memcmp(a.points, b.points, (size_t)a.count * sizeof(int32_t)) == 0;
}

bool player_name_starts_with(const char *name, const char *typed)
{
    const Folded a = fold(name);
    const Folded b = fold(typed);
    return b.count > 0 && a.count >= b.count &&
           memcmp(a.points, b.points, (size_t)b.count * sizeof(int32_t)) == 0;
}
