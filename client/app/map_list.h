/* The Tiled files in the player's folder of maps, in the order of their names. */
#pragma once

enum {
    MAP_LIST_MAX = 100 /* Later ones are left out. */
};

typedef struct {
    char names[MAP_LIST_MAX][256];
    int count;
} MapList;

/* A folder that cannot be read is empty. */
void map_list_read(MapList *list, const char *folder);
