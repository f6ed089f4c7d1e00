#include "server/soak/violations.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "shared/base/text.h"

static void keep_in_seed_order(ViolationLog *violations, const LoggedViolation *violation)
{
    int place = violations->kept_count;
    while (place > 0 && violations->kept[place - 1].seed > violation->seed) {
        place--;
    }
    if (place == VIOLATIONS_KEPT) {
        return;
    }
    violations->kept_count += violations->kept_count < VIOLATIONS_KEPT;
    memmove(&violations->kept[place + 1], &violations->kept[place],
            (size_t)(violations->kept_count - 1 - place) * sizeof *violation);
    violations->kept[place] = *violation;
}

void violations_add(ViolationLog *violations, const char *invariant, Tick tick, const char *format,
                    ...)
{
    violations->total++;
    int alike = 0;
    for (int i = 0; i < violations->kept_count; i++) {
        const LoggedViolation *kept = &violations->kept[i];
        alike += kept->seed == violations->seed && strcmp(kept->invariant, invariant) == 0;
    }
    if (alike >= VIOLATIONS_KEPT_ALIKE) {
        return;
    }
    LoggedViolation violation = {.seed = violations->seed, .tick = tick};
    text_copy(violation.invariant, sizeof violation.invariant, invariant);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(violation.detail, sizeof violation.detail, format, arguments);
    va_end(arguments);
    text_copy(violation.detail, sizeof violation.detail, violation.detail);
    keep_in_seed_order(violations, &violation);
}

void violations_merge(ViolationLog *violations, const ViolationLog *other)
{
    violations->total += other->total;
    for (int i = 0; i < other->kept_count; i++) {
        keep_in_seed_order(violations, &other->kept[i]);
    }
}
