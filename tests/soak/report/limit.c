#include "tests/soak/report/limit.h"

#include <stdlib.h>
#include <string.h>

#include "shared/base/text.h"
#include "tests/soak/report/report.h"

typedef struct {
    char key[96];
    double most;
} Limit;

static bool parse_limit(const char *text, Limit *limit)
{
    size_t key_length = strcspn(text, "=");
    text_clean(limit->key, sizeof limit->key, text, key_length);
    return text[key_length] == '=' && text_to_number(text + key_length + 1, &limit->most);
}

bool limit_check(const char *text, Error *error)
{
    Limit limit;
    if (!parse_limit(text, &limit)) {
        return error_set(error, "expected KEY=NUMBER, as in tick_us.p99=2000, not '%s'", text);
    }
    json_t *blank = report_blank_figures();
    const json_t *figure = report_find(blank, limit.key);
    bool known = json_is_number(figure);
    if (json_is_object(figure)) {
        error_set(error, "'%s' has parts: name one, such as %s.%s", limit.key, limit.key,
                  json_object_iter_key(json_object_iter((json_t *)figure)));
    } else if (!known) {
        error_set(error, "the report has no number '%s'; --json shows them all", limit.key);
    }
    json_decref(blank);
    return known;
}

bool limit_apply(const char *text, const json_t *report, Findings *findings)
{
    Limit limit;
    const json_t *figure = parse_limit(text, &limit) ? report_find(report, limit.key) : NULL;
    if (!json_is_number(figure)) {
        return false;
    }
    if (json_number_value(figure) > limit.most) {
        findings_add(findings, LIMIT_INVARIANT, 0, "%s is %g, over the limit of %g", limit.key,
                     json_number_value(figure), limit.most);
    }
    return true;
}
