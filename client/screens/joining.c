#include "client/screens/joining.h"
#include "client/screens/dialogs.h"
#include "client/screens/play.h"
#include "shared/base/exit_status.h"
#include <stdio.h>

typedef struct {
    JoinPlan plan;
    Refusal refusal;
    TextField password;
} Prompt;

static void describe_password(App *app, void *state, Form *form)
{
    Prompt *prompt = state;
    const bool is_open = prompt->refusal == REFUSAL_NO_PASSWORD;
    form_title(form, FORM_PANEL,
               is_open ? "This match has no password" : "This match needs a password");
    if (is_open) {
        form_note(form, TONE_WARNING,
                  "You came with one, so it may not be the match that you mean.");
    } else if (prompt->refusal == REFUSAL_PASSWORD_WRONG) {
        form_note(form, TONE_WARNING, "That password was wrong. Try again.");
    } else {
        form_note(form, TONE_PLAIN, "Ask the host for it.");
    }
    bool entered = !is_open && form_secret_field(form, "Password", &prompt->password, "");
    if (form_toned_button(form, TONE_STRONG, is_open ? "Join anyway" : "Join") || entered) {
        snprintf(prompt->plan.password, sizeof prompt->plan.password, "%s", prompt->password.text);
        app_close(app);
        joining_screen_open(app, &prompt->plan);
    }
}

static const ScreenKind password_screen = {"password", sizeof(Prompt),
                                           .describe = describe_password};

static void password_screen_open(App *app, const JoinPlan *plan, Refusal refusal)
{
    Prompt *prompt = app_open(app, &password_screen);
    *prompt = (Prompt){*plan, refusal, text_field_make("", PASSWORD_TEXT_BYTES)};
}

static void give_up(App *app, const char *reason)
{
    const Hosting *hosting = app_hosting(app);
    if (connection_plan(app->connection)->from_command_line) {
        app_fail(app, reason);
        if (hosting != NULL && hosting_status(hosting)->refused_flags) {
            app->exit_status = EXIT_USAGE;
        }
        return;
    }
    app_close(app);
    message_screen_open(app, hosting != NULL ? "Could not host" : "Could not join", reason);
    app_leave_match(app);
}

static void take_refusal(App *app, const char *reason)
{
    const JoinPlan plan = *connection_plan(app->connection);
    const Refusal refusal =
        app_session(app) != NULL ? session_status(app_session(app))->reason : REFUSAL_COUNT;
    if ((refusal == REFUSAL_PASSWORD_WRONG || refusal == REFUSAL_PASSWORD_NEEDED ||
         refusal == REFUSAL_NO_PASSWORD) &&
        !plan.from_command_line && app_hosting(app) == NULL) {
        app_leave_match(app);
        app_close(app);
        password_screen_open(app, &plan, refusal);
    } else {
        give_up(app, reason);
    }
}

static void update_joining(App *app, void *state, float elapsed_s)
{
    (void)state;
    (void)elapsed_s;
    connection_update(app->connection, app->now_ns, (Input){0});
    if (connection_end_reason(app->connection) != NULL) {
        take_refusal(app, connection_end_reason(app->connection));
    } else if (app_session(app) != NULL &&
               session_status(app_session(app))->phase == SESSION_PLAYING) {
        app_close_to_main_menu(app);
        play_screen_open(app);
    }
}

static void cancel(App *app, void *state)
{
    (void)state;
    app_leave_match(app);
    app_close(app);
}

static void describe_joining(App *app, void *state, Form *form)
{
    const bool hosts = app_hosting(app) != NULL;
    const char *doing = hosts ? "starting the server" : "looking up the address";
    float progress = -1;
    if (app_session(app) != NULL) {
        const SessionStatus *status = session_status(app_session(app));
        doing = status->text;
        progress = status->phase == SESSION_DOWNLOADING ? status->progress : -1;
    }
    form_title(form, FORM_PANEL, hosts ? "Starting the match" : "Joining");
    form_note(form, TONE_PLAIN, "%s", sentence_from(doing).text);
    form_progress(form, progress);
    if (form_button(form, "Cancel")) {
        cancel(app, state);
    }
}

static const ScreenKind joining_screen = {"joining", .describe = describe_joining,
                                          .go_back = cancel, .update = update_joining};

static void join(App *app, const JoinPlan *plan, Hosting *hosting)
{
    app->connection = connection_create(plan, client_config_player_name(&app->config), hosting);
    app_open(app, &joining_screen);
}

void joining_screen_open(App *app, const JoinPlan *plan)
{
    join(app, plan, NULL);
}

void joining_screen_host(App *app, const JoinPlan *plan, const char *const *flags, int flag_count)
{
    Error error;
    Hosting *hosting = hosting_start(flags, flag_count, plan->password, &error);
    if (hosting != NULL) {
        join(app, plan, hosting);
    } else if (plan->from_command_line) {
        app_fail(app, error.text);
    } else {
        message_screen_open(app, "Could not host", error.text);
    }
}

bool joining_screen_shows(const App *app)
{
    return app_shows(app, &joining_screen);
}
