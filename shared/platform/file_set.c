#include "shared/platform/file_set.h"

#include <stdlib.h>
#include <string.h>

#include "shared/base/memory.h"
#include "shared/platform/path.h"

void file_set_add(FileSet *set, const char *role, const char *path)
{
    if (path == NULL || path[0] == '\0') {
        return;
    }
    const size_t size = strlen(path) + 1;
    set->files = memory_reserve(set->files, &set->capacity, set->count + 1, sizeof(UsedFile));
    set->files[set->count++] = (UsedFile){memcpy(NEW_ARRAY(char, size), path, size), role};
}

bool file_set_add_output(FileSet *set, const char *role, const char *path, Error *error)
{
    for (int i = 0; path != NULL && i < set->count; i++) {
        const UsedFile *used = &set->files[i];
        if (path_is_same_place(path, used->path)) {
            return error_set(error, "cannot write %s to %s: that is %s, %s", role, path, used->role,
                             used->path);
        }
    }
    file_set_add(set, role, path);
    return true;
}

void file_set_release(FileSet *set)
{
    for (int i = 0; i < set->count; i++) {
        free(set->files[i].path);
    }
    free(set->files);
    *set = (FileSet){0};
}
