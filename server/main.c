/* sightline-server: hosts a match, or does what a flag asks instead. */
#include "server/app/cli_actions.h"
#include "server/app/server.h"
#include "server/config/settings.h"
#include "server/venue/venue.h"

int main(int argc, char **argv)
{
    ServerSettings settings;
    int status = settings_read(&settings, argc, argv);
    if (status == PROGRAM_CONTINUE) {
        status = actions_run(&settings);
    }
    if (status == PROGRAM_CONTINUE) {
        status = settings.venue != NULL ? venue_run(&settings) : server_run(&settings);
    }
    settings_release(&settings);
    return status;
}
