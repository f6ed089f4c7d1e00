#include <stdlib.h>

#include "client/app/loop.h"
#include "client/app/server_list.h"
#include "client/screens/screens.h"
#include "shared/platform/log.h"

int main(int argc, char **argv)
{
    Options options;
    int status = options_read(&options, argc, argv);
    if (status != PROGRAM_CONTINUE) {
        return status;
    }
    if (options.list) {
        return server_list_print(&options);
    }
    Error error;
    App *app = app_create(&options, &error);
    if (app == NULL) {
        log_error("%s", error.text);
        return EXIT_FAILURE;
    }
    screens_open_first(app);
    status = loop_run(app);
    app_destroy(app);
    return status;
}
