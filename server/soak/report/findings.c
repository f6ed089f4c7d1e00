#include "server/soak/report/findings.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "shared/base/text.h"

static void keep_in_seed_order(Findings *findings, const Finding *finding)
{
    int place = findings->kept_count;
    while (place > 0 && findings->kept[place - 1].seed > finding->seed) {
        place--;
    }
    if (place == FINDINGS_KEPT) {
        return;
    }
    findings->kept_count += findings->kept_count < FINDINGS_KEPT;
    memmove(&findings->kept[place + 1], &findings->kept[place],
            (size_t)(findings->kept_count - 1 - place) * sizeof *finding);
    findings->kept[place] = *finding;
}

void findings_add(Findings *findings, const char *invariant, Tick tick, const char *format, ...)
{
    findings->total++;
    int alike = 0;
    for (int i = 0; i < findings->kept_count; i++) {
        const Finding *kept = &findings->kept[i];
        alike += kept->seed == findings->seed && strcmp(kept->invariant, invariant) == 0;
    }
    if (alike >= FINDINGS_KEPT_ALIKE) {
        return;
    }
    Finding finding = {.seed = findings->seed, .tick = tick};
    text_copy(finding.invariant, sizeof finding.invariant, invariant);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(finding.detail, sizeof finding.detail, format, arguments);
    va_end(arguments);
    text_copy(finding.detail, sizeof finding.detail, finding.detail);
    keep_in_seed_order(findings, &finding);
}

void findings_merge(Findings *findings, const Findings *other)
{
    findings->total += other->total;
    for (int i = 0; i < other->kept_count; i++) {
        keep_in_seed_order(findings, &other->kept[i]);
    }
}
