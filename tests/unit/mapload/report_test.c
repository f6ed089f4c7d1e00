#include <libxml/parser.h>

#include "server/maps/map_report.h"
#include "shared/game/mode.h"
#include "shared/platform/file.h"
#include "tests/unit/mapload/fixture.h"

static char *printed;

static void print_report(const char *name, void (*print)(const MapReport *, FILE *))
{
    MapReport *report = map_report_create(name, &options, &error);
    assert_non_null(report);
    free(printed);
    size_t size;
    FILE *out = open_memstream(&printed, &size);
    print(report, out);
    assert_int_equal(fclose(out), 0);
    map_report_destroy(report);
}

TEST(names_that_are_no_map_say_what_would_be)
{
    static const char *const sizes[] = {"random:15", "empty:1025", "random:", "Empty:4x",
                                        "empty:20.5"};
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        assert_false(mapload_name_is_valid(sizes[i], &error));
        assert_false(try_file(sizes[i]));
        assert_mentions(error.text, "from 16 to 1024");
    }
    assert_false(try_file("manner"));
    assert_mentions(error.text, "manor");
    assert_false(try_file("maps/mine.tmx"));
    assert_mentions(error.text, "maps/mine.tmx: no such file");
}

TEST(names_are_read_in_any_case_and_given_back_in_one)
{
    load_file("Random:16");
    assert_string_equal(map->name, "random:16");
    load_file("MANOR");
    assert_string_equal(map->name, "manor");
}

TEST(the_json_report_is_one_line_with_the_figures)
{
    print_report("empty:16", map_report_print_json);
    assert_string_equal(strchr(printed, '\n'), "\n");
    assert_mentions(printed, "\"width\":16,\"height\":16,\"wall_tiles\":60,");
    assert_mentions(printed,
                    "\"modes\":[\"deathmatch\",\"teams\",\"range\",\"artillery\",\"barrage\"]");
    assert_mentions(printed, "\"warnings\":[],\"errors\":[]");
}

TEST(a_map_that_cannot_be_played_is_still_reported_but_never_loaded)
{
    save("full.tmx",
         TMX("<objectgroup name='walls'><object width='60' height='40'/></objectgroup>"));
    print_report("full.tmx", map_report_print_json);
    assert_mentions(printed, "\"wall_tiles\":24,");
    assert_mentions(printed, "\"modes\":[],\"warnings\":[],\"errors\":[\"there is no floor");
    print_report("full.tmx", map_report_print_text);
    assert_mentions(printed, "\nerror: there is no floor");
    assert_null(mapload("full.tmx", &options, NULL, &error));
    assert_mentions(error.text, "full.tmx: there is no floor");
}

/* `object` is repeated with x = 100, 110 and so on, which is 10, 11 and so on in tiles. */
static void save_row_of(const char *path, const char *object, int count)
{
    FILE *file = fopen(path, "w");
    fputs("<map width='6' height='4' tilewidth='10' tileheight='10'>" NO_WALLS
          "<objectgroup><object type='spawn' x='15' y='15'/>",
          file);
    for (int i = 0; i < count; i++) {
        fprintf(file, "<object %s x='%d' y='0'/>", object, 100 + 10 * i);
    }
    fputs("</objectgroup></map>", file);
    assert_int_equal(fclose(file), 0);
}

TEST(every_finding_is_printed_with_its_place)
{
    enum { FAULTS = 301 };
    static const char *const faults[] = {"type='barrel'", "type='tresure'", "name='guard'"};
    for (int i = 0; i < 2 * COUNT_OF(faults); i++) {
        save_row_of("faults.tmx", faults[i / 2], FAULTS);
        print_report("faults.tmx", i % 2 ? map_report_print_json : map_report_print_text);
        for (int k = 0; k < FAULTS; k++) {
            char place[32];
            snprintf(place, sizeof place, "(%d.0, 0.0)", 10 + k);
            assert_mentions(printed, place);
        }
        assert_null(strstr(printed, " more"));
    }
}

TEST(findings_past_the_stated_limit_are_counted)
{
    save_row_of("flood.tmx", "type='barrel'", NOTES_LISTED_MAX + 3);
    print_report("flood.tmx", map_report_print_text);
    assert_non_null(strstr(printed, "(100009.0, 0.0) is outside the map, so it is left out\n"
                                    "warning: and 3 more: the limit for a report is 100000\n"));
}

TEST(the_picture_shows_routes_and_cones_and_keeps_text_as_text)
{
    save(
        "signs.tmx",
        TMX_OBJECTS("<object type='sign' name='&lt;b' x='5' y='5'><text>&lt;script></text></object>"
                    "<object type='guard' x='5' y='5'><polyline points='0,0 30,0'/></object>"));
    MapReport *report = map_report_create("signs.tmx", &options, &error);
    assert_true(map_report_save_picture(report, "signs.svg", &error));
    assert_false(map_report_save_picture(report, "no/such/folder.svg", &error));
    map_report_destroy(report);

    FileData svg;
    assert_true(file_read("signs.svg", 1 << 20, &svg, &error));
    assert_mentions(svg.bytes, "&lt;script&gt;");
    assert_mentions(svg.bytes, "points='0.50,0.50 3.50,0.50 '");
    assert_mentions(svg.bytes, "fill-opacity='0.13' points='0.50,0.50 ");
    xmlDoc *document = xmlReadMemory(svg.bytes, (int)svg.size, NULL, NULL, XML_PARSE_NONET);
    assert_non_null(document);
    xmlFreeDoc(document);
    free(svg.bytes);
}

TEST(a_maps_own_properties_are_taken_and_a_wrong_one_is_named)
{
    save("own.tmx", TMX("<properties><property name='title' value='The Vault'/>"
                        "<property name='author' value='Ada'/><property name='modes' value='teams, "
                        "deathmatch'/>"
                        "<property name='wind' value='1 -2'/><property name='clock' value='90'/>"
                        "<property name='light' value='dark'/><property name='look' "
                        "value='moon'/></properties>" NO_WALLS));
    print_report("own.tmx", map_report_print_text);
    assert_mentions(printed, "  title: The Vault\n  author: Ada\n");
    assert_mentions(printed, "modes: deathmatch teams\n");
    assert_mentions(printed, "the property \"look\" is ignored: 'moon' is not one of: manor");
    load_file("own.tmx");
    assert_int_equal(map->settings.first_mode, MODE_TEAMS);
    assert_true(vec2_equal(map->settings.wind, vec2(1, -2)));
    assert_true(map->settings.clock_s == 90 && map->settings.is_dark);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_that_are_no_map_say_what_would_be),
        cmocka_unit_test(names_are_read_in_any_case_and_given_back_in_one),
        cmocka_unit_test(the_json_report_is_one_line_with_the_figures),
        cmocka_unit_test(a_map_that_cannot_be_played_is_still_reported_but_never_loaded),
        cmocka_unit_test(every_finding_is_printed_with_its_place),
        cmocka_unit_test(findings_past_the_stated_limit_are_counted),
        cmocka_unit_test(the_picture_shows_routes_and_cones_and_keeps_text_as_text),
        cmocka_unit_test(a_maps_own_properties_are_taken_and_a_wrong_one_is_named),
    };
    return cmocka_run_group_tests(tests, enter_folder, remove_folder);
}
