/* A map arriving in pieces. */
#pragma once

#include "protocol/messages/message.h"

/* All zero is no download. */
typedef struct {
    MapOffer offer;
    uint8_t *data;
    int received;
} MapDownload;

/* Abandons any earlier one. */
void map_download_start(MapDownload *download, const MapOffer *offer);
void map_download_release(MapDownload *download);

/* False if there is no download, or no room for the piece. */
bool map_download_add(MapDownload *download, Bytes piece);

float map_download_progress(const MapDownload *download);
bool map_download_is_whole(const MapDownload *download);

/* Checks the hash and ends the download. NULL if it is not the map that was offered. */
Map *map_download_finish(MapDownload *download, Error *error);
