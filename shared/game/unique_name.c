#include "shared/game/unique_name.h"

#include <stdio.h>
#include <string.h>

#include "shared/base/text.h"

UniqueName unique_name(const char *wanted, NameIsTaken *is_taken, const void *context)
{
    UniqueName base;
    if (text_copy(base.text, NAME_BYTES, wanted) == 0) {
        text_copy(base.text, NAME_BYTES, "Player");
    }
    UniqueName name = base;
    for (int number = 2; is_taken(context, name.text); number++) {
        char suffix[16];
        const size_t suffix_length = (size_t)snprintf(suffix, sizeof suffix, " %d", number);
        const size_t kept = text_copy(name.text, NAME_BYTES - suffix_length, base.text);
        memcpy(name.text + kept, suffix, suffix_length + 1);
    }
    return name;
}
