#include "shared/platform/path.h"
#include <stdint.h>

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

enum {
    LINKS_MAX = 40,
    PROCFS_TYPE = 0x9fa0,
    SYSFS_TYPE = 0x62656572,
};

typedef struct {
    char text[FILE_PATH_BYTES];
} FilePath;

bool path_expand_home(const char *written, char path[FILE_PATH_BYTES], Error *error)
{
    char home[FILE_PATH_BYTES] = "";
    size_t length = sizeof home;
    const bool from_home = written[0] == '~' && (written[1] == '/' || written[1] == '\0');
    if (from_home && (uv_os_homedir(home, &length) != 0 || length == 0)) {
        return error_set(error, "this user has no home folder for the ~ in %s", written);
    }
    return snprintf(path, FILE_PATH_BYTES, "%s%s", home, written + from_home) < FILE_PATH_BYTES ||
           error_set(error, "a path is limited to %d bytes", FILE_PATH_BYTES - 1);
}

static int look_up(const char *path, uv_stat_t *found)
{
    uv_fs_t request;
    const int status = uv_fs_stat(NULL, &request, path, NULL);
    *found = request.statbuf;
    uv_fs_req_cleanup(&request);
    return status;
}

static int probe_access(const char *path, int mode)
{
    uv_fs_t request;
    const int status = uv_fs_access(NULL, &request, path, mode, NULL);
    uv_fs_req_cleanup(&request);
    return status;
}

static FilePath folder_of(const char *path)
{
    FilePath folder;
    (void)file_path_beside(path, ".", folder.text, sizeof folder.text);
    return folder;
}

/* All zero if it is not known. */
static uv_statfs_t disk_of(const char *path)
{
    uv_fs_t request;
    uv_statfs_t disk = {0};
    if (uv_fs_statfs(NULL, &request, folder_of(path).text, NULL) == 0) {
        disk = *(const uv_statfs_t *)request.ptr;
    }
    uv_fs_req_cleanup(&request);
    return disk;
}

/* Unlike realpath, it also follows a link whose target is not there yet. */
static FilePath follow_links(const char *path)
{
    FilePath end;
    (void)snprintf(end.text, sizeof end.text, "%s", path);
    bool is_link = true;
    for (int i = 0; i < LINKS_MAX && is_link; i++) {
        const FilePath link = end;
        uv_fs_t request;
        is_link = uv_fs_readlink(NULL, &request, link.text, NULL) == 0 &&
                  file_path_beside(link.text, request.ptr, end.text, sizeof end.text);
        uv_fs_req_cleanup(&request);
    }
    return end;
}

static bool is_same_node(const char *a, const char *b, unsigned type)
{
    uv_stat_t first;
    uv_stat_t second;
    return look_up(a, &first) == 0 && (first.st_mode & S_IFMT) == type &&
           look_up(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool path_is_same_file(const char *a, const char *b)
{
    return is_same_node(a, b, S_IFREG);
}

static const char *last_name(const FilePath *path)
{
    const char *slash = strrchr(path->text, '/');
    return slash != NULL ? slash + 1 : path->text;
}

bool path_is_same_place(const char *a, const char *b)
{
    if (file_exists(a) || file_exists(b)) {
        return path_is_same_file(a, b);
    }
    const FilePath first = follow_links(a);
    const FilePath second = follow_links(b);
    return strcmp(last_name(&first), last_name(&second)) == 0 &&
           is_same_node(folder_of(first.text).text, folder_of(second.text).text, S_IFDIR);
}

int path_probe_create(const char *path)
{
    uv_stat_t found;
    const int status = look_up(path, &found);
    if (status != 0 && status != UV_ENOENT) {
        return status;
    }
    /* The kernel's own folders tell root that they can be written, and then take no new file. */
    const uint64_t type = disk_of(path).f_type;
    if (type == PROCFS_TYPE || type == SYSFS_TYPE) {
        return UV_EACCES;
    }
    return probe_access(folder_of(path).text, W_OK | X_OK);
}

int path_probe_open(const char *path)
{
    uv_stat_t found;
    if (look_up(path, &found) != 0) {
        return path_probe_create(follow_links(path).text);
    }
    if (S_ISDIR(found.st_mode)) {
        return UV_EISDIR;
    }
    return S_ISSOCK(found.st_mode) ? UV_ENXIO : probe_access(path, R_OK | W_OK);
}

bool path_disk_is_full(const char *path)
{
    const uv_statfs_t disk = disk_of(path);
    return disk.f_blocks > 0 && (geteuid() == 0 ? disk.f_bfree : disk.f_bavail) == 0;
}
