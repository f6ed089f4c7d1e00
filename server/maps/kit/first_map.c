#include <string.h>

#include "server/maps/kit/kit_files.h"
#include "shared/base/memory.h"

enum { WIDTH = 28, HEIGHT = 16 };

/* '#' is a wall and '=' a low wall. The letters are those of `legend`. */
static const char plan[HEIGHT][WIDTH + 1] = {
    "############################", //
    "#X.....#..............b....#", //
    "#......#.T...............T.#", //
    "#...S.S#...G...............#", //
    "#......#...................#", //
    "#...S.S#b.....#######......#", //
    "#......#......#T...T#....C.#", //
    "#......#......#.....#......#", //
    "#...####......D.....D......#", //
    "#......#......#..T..#......#", //
    "#......#.C....#######......#", //
    "#..........................#", //
    "#.......................b..#", //
    "#..........................#", //
    "#......#T....===....B.....T#", //
    "############################",
};

/* Tiled places an area by its corner, and a point by itself. */
static const struct {
    char letter;
    bool is_area;
    const char *template_name;
    const char *overrides;
} legend[] = {
    {'S', false, "spawn", ""},
    {'T', false, "treasure", ""},
    {'B', false, "barrel", ""},
    {'X', true, "exit", ""},
    {'b', true, "bush", ""},
    {'C', true, "crate", ""},
    {'D', true, "door", ""},
    {'G', false, "guard-route",
     "<properties><property name=\"look\" type=\"float\" value=\"45\"/>"
     "<property name=\"pause\" value=\"2\"/></properties>"
     "<polygon points=\"0,0 384,0 384,288 0,288\"/>"},
};

/* Every property that a map takes is listed, so that its maker need only fill them in. */
static void write_settings(Buffer *out)
{
    static const struct {
        const char *key, *attributes;
    } filled[] = {
        {"title", "value=\"My first heist\""},
        {"light", "propertytype=\"Light\" value=\"lamps\""},
        {"look", "propertytype=\"Look\" value=\"manor\""},
        {"clock", "type=\"int\" value=\"0\""},
        {"par", "type=\"int\" value=\"0\""},
    };
    buffer_printf(out, " <properties>\n");
    for (int i = 0; i < map_setting_count; i++) {
        const char *attributes = "value=\"\"";
        for (int k = 0; k < COUNT_OF(filled); k++) {
            attributes =
                strcmp(filled[k].key, map_setting_keys[i]) == 0 ? filled[k].attributes : attributes;
        }
        buffer_printf(out, "  <property name=\"%s\" %s/>\n", map_setting_keys[i], attributes);
    }
    buffer_printf(out, " </properties>\n");
}

/* A `symbol` of zero paints every cell. */
static void write_layer(Buffer *out, int id, const char *name, char symbol, KitTile tile)
{
    buffer_printf(
        out,
        " <layer id=\"%d\" name=\"%s\" width=\"%d\" height=\"%d\"%s>\n  <data encoding=\"csv\">\n",
        id, name, WIDTH, HEIGHT, symbol == 0 ? " locked=\"1\"" : "");
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const bool is_painted = symbol == 0 || plan[i / WIDTH][i % WIDTH] == symbol;
        buffer_printf(out, "%d%s%s", is_painted ? (int)tile : KIT_NO_TILE,
                      i + 1 < WIDTH * HEIGHT ? "," : "", i % WIDTH == WIDTH - 1 ? "\n" : "");
    }
    buffer_printf(out, "</data>\n </layer>\n");
}

static int write_objects(Buffer *out)
{
    int count = 0;
    for (int k = 0; k < COUNT_OF(legend); k++) {
        const int inset = legend[k].is_area ? 0 : KIT_TILE_PIXELS / 2;
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            if (plan[i / WIDTH][i % WIDTH] == legend[k].letter) {
                buffer_printf(out,
                              "  <object id=\"%d\" template=\"templates/%s.tx\" x=\"%d\" "
                              "y=\"%d\">%s</object>\n",
                              ++count, legend[k].template_name, i % WIDTH * KIT_TILE_PIXELS + inset,
                              i / WIDTH * KIT_TILE_PIXELS + inset, legend[k].overrides);
            }
        }
    }
    return count;
}

void kit_first_map(Buffer *out)
{
    Buffer objects = {0};
    const int count = write_objects(&objects);
    buffer_printf(out,
                  KIT_XML_HEADER
                  "<map version=\"1.8\" orientation=\"orthogonal\" renderorder=\"right-down\" "
                  "width=\"%d\" height=\"%d\" tilewidth=\"%d\" tileheight=\"%d\" infinite=\"0\" "
                  "nextlayerid=\"5\" nextobjectid=\"%d\">\n",
                  WIDTH, HEIGHT, KIT_TILE_PIXELS, KIT_TILE_PIXELS, count + 1);
    write_settings(out);
    buffer_printf(out, " <tileset firstgid=\"1\" source=\"" KIT_TILESET "\"/>\n");
    write_layer(out, 1, "floor", 0, KIT_FLOOR);
    write_layer(out, 2, "low walls", '=', KIT_LOW_WALL);
    write_layer(out, 3, "walls", '#', KIT_WALL);
    buffer_printf(out, " <objectgroup id=\"4\" name=\"things\">\n%s </objectgroup>\n</map>\n",
                  objects.bytes);
    buffer_release(&objects);
}
