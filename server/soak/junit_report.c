#include "server/soak/junit_report.h"

#include <stdlib.h>

#include "server/soak/markup.h"
#include "server/soak/report.h"
#include "server/soak/report_print.h"
#include "shared/base/require.h"
#include "shared/platform/file.h"

#define CASE "<testcase classname=\"sightline-soak\" name=\""

/* Numbered, because some readers keep only one case of each name. */
static void write_failure(const json_t *violation, size_t number, FILE *out)
{
    fputs(CASE, out);
    markup_write_text(report_string(violation, "invariant"), out);
    fprintf(out, " (%zu)\"><failure type=\"", number);
    markup_write_text(report_string(violation, "invariant"), out);
    fputs("\" message=\"", out);
    markup_write_text(report_string(violation, "detail"), out);
    fprintf(out, "\">At tick %.0f. Repeat with: ", report_number(violation, "tick"));
    markup_write_text(report_string(violation, "repeat"), out);
    fputs("</failure></testcase>\n", out);
}

static void write_suite(const json_t *report, FILE *out)
{
    const json_t *violations = json_object_get(report, "violations");
    const json_t *skipped = json_object_get(report, "skipped");
    size_t failures = json_array_size(violations);
    fprintf(out,
            "<testsuite name=\"sightline-soak\" tests=\"%zu\" failures=\"%zu\" errors=\"0\" "
            "skipped=\"%zu\" time=\"%.3f\">\n",
            (failures > 0 ? failures : 1) + json_array_size(skipped), failures,
            json_array_size(skipped), report_number(report, "wall_seconds"));
    if (failures == 0) {
        fputs(CASE "invariants and limits\"/>\n", out);
    }
    for (size_t i = 0; i < failures; i++) {
        write_failure(json_array_get(violations, i), i + 1, out);
    }
    for (size_t i = 0; i < json_array_size(skipped); i++) {
        fputs(CASE, out);
        markup_write_text(json_string_value(json_array_get(skipped, i)), out);
        fputs("\"><skipped/></testcase>\n", out);
    }
    fputs("<system-out>", out);
    markup_write_printed(report_print_figures, report, out);
    fputs("</system-out>\n</testsuite>\n", out);
}

bool junit_report_write(const char *path, const json_t *report, const Results *results,
                        Error *error)
{
    (void)results;
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    REQUIRE(out != NULL);
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n", out);
    write_suite(report, out);
    fputs("</testsuites>\n", out);
    fclose(out);
    bool written = file_write_atomically(path, text, size, error);
    free(text);
    return written;
}
