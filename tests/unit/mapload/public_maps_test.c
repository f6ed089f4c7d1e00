/* Maps that other games and parsers published, against figures from an independent reader. They
 * are not ours to ship, so this is skipped unless they lie beside the project. */
#include <stdlib.h>

#include "server/maps/map_report.h"
#include "shared/platform/text_file.h"
#include "tests/support/check_map.h"

#define FOLDER "../shared/maps/"
#define REFUSAL "refuse:"

enum { EXIT_SKIPPED = 77 };

/* The columns are the file, its wall layer or REFUSAL and a word, width, height and wall tiles. */
static void assert_row_holds(char *row)
{
    char path[FILE_PATH_BYTES];
    snprintf(path, sizeof path, FOLDER "%s", strsep(&row, "\t"));
    MapOptions options = map_options_defaults();
    options.wall_layer = strsep(&row, "\t");
    Error error = {0};
    MapReport *report = map_report_create(path, &options, &error);
    if (strncmp(options.wall_layer, REFUSAL, strlen(REFUSAL)) == 0) {
        assert_null(report);
        assert_mentions(error.text + strlen(path), options.wall_layer + strlen(REFUSAL));
        return;
    }
    assert_string_equal(error.text, "");
    const TileGrid *tiles = &report->map->tiles;
    char figures[64];
    snprintf(figures, sizeof figures, "%d\t%d\t%d", tiles->width, tiles->height,
             report->wall_tiles);
    if (strcmp(figures, row) != 0) {
        fail_msg("%s gives %s, not %s", path, figures, row);
    }
    assert_int_equal(report->errors.count > 0, report->wall_tiles == tiles->width * tiles->height);
    map_report_destroy(report);
}

TEST(every_row_of_the_table_holds)
{
    FileData table;
    Error error;
    assert_true(text_file_read(FOLDER "expected.tsv", 1 << 20, &table, &error));
    char *rest = table.bytes;
    text_file_next_line(&rest);
    int rows = 0;
    for (char *row; (row = text_file_next_line(&rest)) != NULL; rows++) {
        assert_row_holds(row);
    }
    assert_true(rows > 0);
    free(table.bytes);
}

int main(void)
{
    if (!file_exists(FOLDER "expected.tsv")) {
        return EXIT_SKIPPED;
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_row_of_the_table_holds)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
