#include <sodium.h>
#include <sys/stat.h>
#include <zlib.h>
#include <zstd.h>

#include "server/maps/tiled/tiled_limits.h"
#include "tests/unit/mapload/fixture.h"

#define HEAD "<map width='1024' height='1024' tilewidth='1' tileheight='1'>"

/* The file is `head`, `count` of `opening`, as many of `closing`, and `tail`. */
static void assert_repetition_refused(const char *head, const char *opening, const char *closing,
                                      int count, const char *tail, const char *cause)
{
    size_t size = strlen(head) + count * (strlen(opening) + strlen(closing)) + strlen(tail) + 1;
    char *text = NEW_ARRAY(char, size);
    char *end = stpcpy(text, head);
    for (int i = 0; i < 2 * count; i++) {
        end = stpcpy(end, i < count ? opening : closing);
    }
    stpcpy(end, tail);
    assert_refused(text, cause);
    free(text);
}

TEST(a_map_side_has_a_limit)
{
    load(HEAD NO_WALLS "</map>");
    assert_refused("<map width='1025' height='4' tilewidth='1' tileheight='1'>" NO_WALLS "</map>",
                   "1025 by 4 tiles; a side must be 1 to 1024");
    assert_refused("<map width='4294967300' height='4' tilewidth='1' tileheight='1'>" NO_WALLS
                   "</map>",
                   "width is too large");
    assert_refused(TMX("<layer name='walls' width='65536' height='65536'/>"), "limit is 1024");
    assert_refused("<map infinite='1' tilewidth='1' tileheight='1'><layer name='walls'><data>"
                   "<chunk x='-90000000' width='1' height='1'>1</chunk>"
                   "<chunk x='90000000' width='1' height='1'>1</chunk></data></layer></map>",
                   "180000001 by 1 tiles");
}

TEST(a_file_has_a_limit_and_must_be_a_file)
{
    save("big.tmx", TMX(NO_WALLS));
    assert_int_equal(truncate("big.tmx", TILED_BYTES_MAX + 1), 0);
    assert_false(try_file("big.tmx"));
    assert_mentions(error.text, "too large");
    assert_refused(TMX_OBJECTS("<object template='big.tmx'/>"), "too large");
    assert_int_equal(mkfifo("pipe.tx", 0600), 0);
    assert_refused(TMX_OBJECTS("<object template='pipe.tx'/>"), "not a file");
}

static void assert_bomb_refused(const char *compression, const uint8_t *packed, size_t size)
{
    static char base64[1 << 14];
    static char text[1 << 15];
    sodium_bin2base64(base64, sizeof base64, packed, size, sodium_base64_VARIANT_ORIGINAL);
    snprintf(text, sizeof text,
             TMX("<layer name='walls'><data encoding='base64' compression='%s'>%s</data></layer>"),
             compression, base64);
    assert_refused(text, "more than the 24 cells");
}

TEST(decompression_stops_at_the_size_of_the_layer)
{
    static const uint8_t zeros[4 << 20];
    uint8_t packed[1 << 13];
    uLongf size = sizeof packed;
    assert_int_equal(compress(packed, &size, zeros, sizeof zeros), Z_OK);
    assert_bomb_refused("zlib", packed, size);
    assert_bomb_refused("zstd", packed,
                        ZSTD_compress(packed, sizeof packed, zeros, sizeof zeros, 1));
}

TEST(an_entity_is_never_expanded)
{
    save("name.txt", "walls");
    assert_refused("<!DOCTYPE map [<!ENTITY w 'walls'>]>" TMX("<objectgroup name='&w;'/>"),
                   "XML entities are not allowed");
    assert_refused("<!DOCTYPE map [<!ENTITY w SYSTEM 'name.txt'>]>" TMX("&w;"),
                   "XML entities are not allowed");
    assert_refused("<!DOCTYPE map [<!ENTITY % w SYSTEM 'name.txt'>%w;]>" TMX(NO_WALLS),
                   "XML entities are not allowed");
}

TEST(a_document_type_is_not_opened)
{
    save("map.dtd", "<!ENTITY w 'walls'> and then nonsense");
    load("<!DOCTYPE map SYSTEM 'map.dtd'>" TMX(NO_WALLS));
}

TEST(nesting_has_a_limit)
{
    assert_repetition_refused(HEAD, "<group>", "</group>", TILED_GROUP_DEPTH_MAX + 1, "</map>",
                              "groups are nested too deep");
    assert_repetition_refused(HEAD, "<a>", "</a>", 100000, "</map>", "nested too deep");
    assert_repetition_refused("{'a':", "[", "]", 100000, "}", "depth");
}

TEST(a_chain_of_templates_has_a_limit)
{
    save("loop.tx", "<template><object template='loop.tx'/></template>");
    assert_refused(TMX_OBJECTS("<object template='loop.tx'/>"), "a loop or too long a chain");
}

TEST(every_count_has_a_limit)
{
    assert_repetition_refused(HEAD, NO_WALLS, "", TILED_LAYERS_MAX + 1, "</map>",
                              "too many layers");
    assert_repetition_refused(HEAD, "<a/>", "", TILED_NODES_MAX, "</map>", "too many elements");
    assert_repetition_refused("{'a':[", "[],", "", TILED_NODES_MAX, "0]}", "too many objects");
    assert_repetition_refused("{'a':[", "0,", "", TILED_VALUES_MAX + 1, "0]}", "too many values");
    assert_repetition_refused(HEAD "<objectgroup name='walls'>", "<object type='bush'/>", "",
                              MAP_OBJECTS_MAX + 1, "</objectgroup></map>", "too many objects");
    assert_repetition_refused(
        HEAD "<objectgroup name='walls'><object type='guard'><polyline points='", "1,1 ", "",
        TILED_ROUTE_POINTS_MAX + 1, "'/></object></objectgroup></map>", "too many patrol points");
}

TEST(a_small_file_cannot_ask_for_endless_work)
{
    assert_repetition_refused(HEAD "<objectgroup name='walls'><object><polygon points='",
                              "0,0 1024,1024 0,1024 ", "", 1000, "'/></object></objectgroup></map>",
                              "too complex");
}

TEST(a_templates_properties_count_for_each_instance)
{
    enum { PROPERTIES = 400 };
    static char text[PROPERTIES * 40];
    char *end = stpcpy(text, "<template><object type='guard'><properties>");
    for (int i = 0; i < PROPERTIES; i++) {
        end += sprintf(end, PROPERTY("p%d", "1"), i);
    }
    stpcpy(end, "</properties></object></template>");
    save("guard.tx", text);
    load(TMX_OBJECTS("<object template='guard.tx'/><object template='guard.tx'/>"));
    assert_int_equal(warnings.total, PROPERTIES);
    assert_repetition_refused(HEAD "<objectgroup name='walls'>", "<object template='guard.tx'/>",
                              "", 40000, "</objectgroup></map>", "too many properties");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_side_has_a_limit),
        cmocka_unit_test(a_file_has_a_limit_and_must_be_a_file),
        cmocka_unit_test(decompression_stops_at_the_size_of_the_layer),
        cmocka_unit_test(an_entity_is_never_expanded),
        cmocka_unit_test(a_document_type_is_not_opened),
        cmocka_unit_test(nesting_has_a_limit),
        cmocka_unit_test(a_chain_of_templates_has_a_limit),
        cmocka_unit_test(a_templates_properties_count_for_each_instance),
        cmocka_unit_test(every_count_has_a_limit),
        cmocka_unit_test(a_small_file_cannot_ask_for_endless_work),
    };
    return cmocka_run_group_tests(tests, enter_folder, remove_folder);
}
