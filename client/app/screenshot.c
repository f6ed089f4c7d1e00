#include "client/app/screenshot.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

bool screenshot_may_replace(const char *path, Error *error)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0) {
        return true;
    }
    char magic[2];
    FILE *file = fopen(path, "rb");
    bool is_picture = file != NULL && fread(magic, sizeof magic, 1, file) == 1 &&
                      memcmp(magic, "BM", sizeof magic) == 0;
    if (file != NULL) {
        fclose(file);
    }
    return is_picture ||
           error_set(error, "--screenshot would overwrite %s, which is not a BMP picture", path);
}
