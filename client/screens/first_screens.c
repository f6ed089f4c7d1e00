#include <stdio.h>

#include "client/screens/screens.h"

static bool follow_command_line(App *app, Error *error)
{
    const Options *options = app->options;
    JoinPlan plan = {.spectate = options->spectate, .from_command_line = true};
    if (options->password != NULL) {
        snprintf(plan.password, sizeof plan.password, "%s", options->password);
    }
    if (options->replay != NULL) {
        return replay_screen_open(app, options->replay, error);
    }
    if (options->host) {
        joining_screen_host(app, &plan, (const char *const *)options->server_flags,
                            options->server_flag_count);
    } else if (options->address != NULL) {
        plan.typed_address = options->address;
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
