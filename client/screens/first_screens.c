#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/screens/screens.h"

/* A password among the server's flags, or in its environment, is the host's own too. */
static const char *password_to_offer(const Options *options)
{
    static const char joined_flag[] = "--password=";
    const char *inherited = options->host ? getenv(PASSWORD_VARIABLE) : NULL;
    const char *password = options->password != NULL ? options->password : inherited;
    for (int i = 0; i < options->server_flag_count; i++) {
        const char *flag = options->server_flags[i];
        if (strcmp(flag, "--password") == 0 && i + 1 < options->server_flag_count) {
            password = options->server_flags[i + 1];
        } else if (strncmp(flag, joined_flag, strlen(joined_flag)) == 0) {
            password = flag + strlen(joined_flag);
        }
    }
    return password != NULL ? password : "";
}

static bool follow_command_line(App *app, Error *error)
{
    const Options *options = app->options;
    JoinPlan plan = {.spectate = options->spectate, .from_command_line = true};
    snprintf(plan.password, sizeof plan.password, "%s", password_to_offer(options));
    if (options->replay != NULL) {
        return replay_screen_open(app, options->replay, error);
    }
    if (options->host) {
        joining_screen_host(app, &plan, (const char *const *)options->server_flags,
                            options->server_flag_count);
    } else if (options->address != NULL) {
        if (!address_parse(options->address, DEFAULT_PORT, &plan.server, error)) {
            return false;
        }
        joining_screen_open(app, &plan);
    } else if (options->browse) {
        browser_screen_open(app);
    }
    return true;
}

void screens_open_first(App *app)
{
    app_open(app, &backdrop_screen);
    app_open(app, &main_screen);
    Error error;
    if (!follow_command_line(app, &error)) {
        app_fail(app, error.text);
    }
}
