#include "protocol/session/map_download.h"

#include <stdlib.h>
#include <string.h>

#include "shared/base/memory.h"

void map_download_start(MapDownload *download, const MapOffer *offer)
{
    map_download_release(download);
    download->offer = *offer;
    download->data = NEW_ARRAY(uint8_t, offer->size);
}

void map_download_release(MapDownload *download)
{
    free(download->data);
    *download = (MapDownload){0};
}

bool map_download_add(MapDownload *download, Bytes piece)
{
    if (download->data == NULL || piece.size > download->offer.size - download->received) {
        return false;
    }
    memcpy(download->data + download->received, piece.data, (size_t)piece.size);
    download->received += piece.size;
    return true;
}

float map_download_progress(const MapDownload *download)
{
    return (float)download->received / (float)download->offer.size;
}

bool map_download_is_whole(const MapDownload *download)
{
    return download->received == download->offer.size;
}

Map *map_download_finish(MapDownload *download, Error *error)
{
    MapHash hash = map_blob_hash(download->data, (size_t)download->received);
    Map *map = NULL;
    if (memcmp(hash.bytes, download->offer.hash.bytes, MAP_HASH_BYTES) != 0) {
        error_set(error, "its hash is wrong");
    } else {
        map = map_blob_unpack(download->data, (size_t)download->received, error);
    }
    map_download_release(download);
    return map;
}
