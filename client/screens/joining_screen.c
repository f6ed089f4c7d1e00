/* From the choice of a match to its first picture: starting our server, connecting, downloading. */
#include "client/app/lookup.h"
#include "client/screens/screens.h"
#include "client/ui/sentence.h"
#include "shared/platform/log.h"

typedef struct {
    JoinPlan plan;
    Lookup *lookup;
} Joining;

static void give_up(App *app, const JoinPlan *plan, const char *reason)
{
    Sentence kept = sentence_from(reason);
    const char *title = app->hosting != NULL ? "Could not host" : "Could not join";
    if (plan->from_command_line) {
        app_fail(app, reason);
        if (app->hosting != NULL && hosting_status(app->hosting)->exit_status == EXIT_USAGE) {
            app->exit_status = EXIT_USAGE;
        }
        return;
    }
    app_leave_match(app);
    app_close(app);
    message_screen_open(app, title, kept.text);
}

static void start_connecting(App *app, JoinPlan *plan)
{
    const HostingStatus *own = app->hosting != NULL ? hosting_status(app->hosting) : NULL;
    const char *password = own != NULL && own->password[0] != '\0' ? own->password : plan->password;
    if (own != NULL) {
        plan->server = own->address;
    }
    SessionOptions options = {
        .server = plan->server,
        .name = app_player_name(app),
        .password = password,
        .spectate = plan->spectate,
    };
    Error error;
    app->connection =
        connection_create(options, app->preferences.token_folder, app->now_ns, &error);
    if (app->connection == NULL) {
        give_up(app, plan, error.text);
    }
}

static void take_refusal(App *app, const JoinPlan *plan, const SessionStatus *status)
{
    bool wrong = status->reason == REFUSAL_PASSWORD_WRONG;
    bool wants_password = wrong || status->reason == REFUSAL_PASSWORD_NEEDED;
    if (wants_password && !plan->from_command_line && app->hosting == NULL) {
        app_leave_match(app);
        app_close(app);
        password_screen_open(app, plan, wrong);
    } else {
        give_up(app, plan, status->text);
    }
}

static void follow_session(App *app, const JoinPlan *plan)
{
    connection_update(app->connection, app->now_ns, (Input){0});
    const SessionStatus *status = session_status(app_session(app));
    if (status->phase == SESSION_ENDED) {
        take_refusal(app, plan, status);
    } else if (status->phase == SESSION_PLAYING) {
        log_info("joined %s at %s", status->server_name, address_text(plan->server).text);
        if (app->hosting != NULL) {
            hosting_watch_guests(app->hosting, app_player_name(app));
        }
        screen_stack_pop_to(&app->screens, &main_screen);
        play_screen_open(app);
    }
}

static void follow_lookup(App *app, Joining *joining)
{
    const LookupResult *result = lookup_result(joining->lookup);
    if (result != NULL && result->found) {
        joining->plan.server = result->address;
        joining->plan.typed_address = NULL;
    } else if (result != NULL) {
        give_up(app, &joining->plan, result->error.text);
    }
}

static void update(App *app, void *state, float elapsed_s)
{
    (void)elapsed_s;
    Joining *joining = state;
    JoinPlan *plan = &joining->plan;
    const HostingStatus *server = app->hosting != NULL ? hosting_status(app->hosting) : NULL;
    if (server != NULL && server->ended) {
        give_up(app, plan, server->farewell.text);
    } else if (plan->typed_address != NULL) {
        follow_lookup(app, joining);
    } else if (app->connection != NULL) {
        follow_session(app, plan);
    } else if (server == NULL || server->listening) {
        start_connecting(app, plan);
    }
}

static void cancel(App *app, void *state)
{
    (void)state;
    app_leave_match(app);
    app_close(app);
}

static void describe(App *app, void *state, Form *form)
{
    const char *doing = app->hosting != NULL ? "starting the server" : "looking up the address";
    float progress = -1;
    if (app->connection != NULL) {
        const SessionStatus *status = session_status(app_session(app));
        doing = status->text;
        progress = status->phase == SESSION_DOWNLOADING ? status->progress : -1;
    }
    form_title(form, FORM_PANEL, app->hosting != NULL ? "Starting the match" : "Joining");
    form_note(form, TONE_PLAIN, "%s", sentence_from(doing).text);
    form_progress(form, progress);
    if (form_button(form, "Cancel")) {
        cancel(app, state);
    }
}

static void release(App *app, void *state)
{
    (void)app;
    Joining *joining = state;
    lookup_destroy(joining->lookup);
}

const ScreenKind joining_screen = {"joining",         sizeof(Joining),  .describe = describe,
                                   .go_back = cancel, .update = update, .release = release};

void joining_screen_open(App *app, const JoinPlan *plan)
{
    Joining *joining = app_open(app, &joining_screen);
    joining->plan = *plan;
    joining->lookup = plan->typed_address != NULL ? lookup_start(plan->typed_address) : NULL;
}

void joining_screen_host(App *app, const JoinPlan *plan, const char *const *flags, int flag_count)
{
    Error error;
    app->hosting = hosting_start(flags, flag_count, plan->password, &error);
    if (app->hosting != NULL) {
        joining_screen_open(app, plan);
    } else if (plan->from_command_line) {
        app_fail(app, error.text);
    } else {
        message_screen_open(app, "Could not host", error.text);
    }
}
