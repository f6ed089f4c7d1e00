#include "server/app/actions.h"
#include "server/app/server.h"
#include "server/config/settings.h"

int main(int argc, char **argv)
{
    Settings settings;
    int status = settings_read(&settings, argc, argv);
    if (status == PROGRAM_CONTINUE) {
        status = actions_run(&settings);
    }
    if (status == PROGRAM_CONTINUE) {
        status = server_run(&settings);
    }
    settings_release(&settings);
    return status;
}
