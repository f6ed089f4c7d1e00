#include "server/soak/run/outputs.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <uv.h>

#include "server/maps/map_files.h"
#include "server/soak/run/out_folder.h"
#include "shared/platform/path.h"
#include "shared/platform/process.h"

static void add_program(FileSet *files, const char *name)
{
    char path[FILE_PATH_BYTES];
    Error ignored;
    if (process_find_sibling(name, path, sizeof path, &ignored)) {
        file_set_add(files, "a program that the soak runs", path);
    }
}

static void add_what_is_in_use(FileSet *files, const Settings *settings)
{
    if (settings->map && file_exists(settings->map)) {
        MapOptions options = map_options_defaults();
        file_set_add(files, "the map", settings->map);
        map_files_add(files, settings->map, &options);
    }
    add_program(files, "sightline-soak");
    add_program(files, "sightline-server");
    file_set_add(files, "where the soak prints", "/dev/stdout");
    file_set_add(files, "where the soak prints", "/dev/stderr");
}

static OutPath in_out_folder(const Settings *settings, const char *name)
{
    OutPath path;
    snprintf(path.text, sizeof path.text, "%s/%s", settings->out, name);
    return path;
}

static bool add_out_files(FileSet *files, const Settings *settings, Error *error)
{
    /* The page is the same wherever it goes, so --html may name this copy of it. */
    OutPath page = in_out_folder(settings, OUT_PAGE);
    bool is_html = settings->html && path_is_same_place(settings->html, page.text);
    return (is_html || file_set_add_output(files, "the page of --out", page.text, error)) &&
           file_set_add_output(files, "the report of --out",
                               in_out_folder(settings, OUT_REPORT).text, error) &&
           (!settings_start_server(settings) ||
            file_set_add_output(files, "the server's log",
                                in_out_folder(settings, OUT_SERVER_LOG).text, error));
}

static bool check_page_name(const Settings *settings, Error *error)
{
    const char *slash = strrchr(settings->html, '/');
    const char *name = slash ? slash + 1 : settings->html;
    return !out_folder_uses_name(name) || strcmp(name, OUT_PAGE) == 0 ||
           !path_is_same_place(settings->html, in_out_folder(settings, name).text) ||
           error_set(error, "cannot write the page to %s: that is a file of --out", settings->html);
}

bool outputs_are_apart(const Settings *settings, Error *error)
{
    if (!settings->out && !settings->html) {
        return true;
    }
    FileSet files = {0};
    add_what_is_in_use(&files, settings);
    bool apart = (!settings->out || add_out_files(&files, settings, error)) &&
                 file_set_add_output(&files, "the page", settings->html, error) &&
                 (!settings->out || !settings->html || check_page_name(settings, error));
    file_set_release(&files);
    return apart;
}

/* A file is replaced by a draft that is made beside it, but a pipe or device is written to. */
static int probe_page(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        return path[0] ? path_probe_create(path) : UV_ENOENT;
    }
    if (!S_ISREG(status.st_mode)) {
        return S_ISDIR(status.st_mode) ? UV_EISDIR : 0;
    }
    uv_fs_t request;
    int result = uv_fs_realpath(NULL, &request, path, NULL);
    result = result == 0 ? path_probe_create(request.ptr) : result;
    uv_fs_req_cleanup(&request);
    return result;
}

bool outputs_can_write_page(const Settings *settings, Error *error)
{
    int status = settings->html ? probe_page(settings->html) : 0;
    return status == 0 ||
           error_set(error, "cannot write %s: %s", settings->html, uv_strerror(status));
}
