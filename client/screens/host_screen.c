#include <stdio.h>
#include <time.h>

#include "client/screens/match_rows.h"
#include "client/screens/screens.h"
#include "client/ui/sentence.h"
#include "protocol/recording/block.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/bot/bot.h"

typedef struct {
    MatchChoice match;
    SkillId skill;
    TextField password;
} HostPage;

static void remember(App *app, const HostPage *page)
{
    Settings *settings = &app->settings;
    text_copy(settings->host_mode, sizeof settings->host_mode, mode_name(page->match.mode));
    text_copy(settings->host_map, sizeof settings->host_map, match_choice_map_name(&page->match));
    text_copy(settings->host_skill, sizeof settings->host_skill, skill_name(page->skill));
    app_save_settings(app);
}

static void name_recording(const App *app, char *path, size_t capacity)
{
    time_t now = time(NULL);
    char date[32];
    strftime(date, sizeof date, "%Y-%m-%d %H.%M.%S", localtime(&now));
    snprintf(path, capacity, "%s/%s %s" RECORDING_SUFFIX, app->preferences.recording_folder, date,
             app->settings.host_mode);
}

static void start(App *app, const HostPage *page)
{
    const Settings *settings = &app->settings;
    remember(app, page);
    char owner[NAME_BYTES];
    char name[SERVER_NAME_BYTES];
    char bots[16];
    char map[FILE_PATH_BYTES];
    char recording[FILE_PATH_BYTES];
    match_choice_map_argument(&page->match, map);
    text_copy(owner, sizeof owner, app_player_name(app));
    snprintf(name, sizeof name, "%s's match", owner);
    snprintf(bots, sizeof bots, "%d", settings->host_bots);
    name_recording(app, recording, sizeof recording);
    const char *const flags[] = {
        "--name", name, "--mode",  settings->host_mode,  "--map",    map,
        "--bots", bots, "--skill", settings->host_skill, "--record", recording};
    bool records = settings->host_records && app->preferences.recording_folder[0] != '\0';

    JoinPlan plan = {0};
    snprintf(plan.password, sizeof plan.password, "%s", page->password.text);
    joining_screen_host(app, &plan, flags, COUNT_OF(flags) - (records ? 0 : 2));
}

/* With the host in it, a match topped up to one player has no bots, so that is left out. */
static void describe_bots(int *bots, Form *form)
{
    char value[32] = "None";
    if (*bots > 1) {
        snprintf(value, sizeof value, "Fill up to %d players", *bots);
    }
    int step = form_stepper(form, "Bots", value);
    int players = clamp_int(max_int(*bots, 1) + step, 1, SETTINGS_PLAYERS_MAX);
    *bots = players > 1 ? players : 0;
    form_help(form, "A bot gives up its place when a friend arrives.");
}

static void describe(App *app, void *state, Form *form)
{
    HostPage *page = state;
    form_title(form, FORM_PANEL, "Host a match");
    match_rows_describe(form, &page->match);
    describe_bots(&app->settings.host_bots, form);
    int step = form_stepper(form, "Bots' skill", sentence_from(skill_name(page->skill)).text);
    page->skill = (SkillId)(((int)page->skill + step + SKILL_COUNT) % SKILL_COUNT);
    form_help(form, "How fast they react, and how well they aim.");
    bool entered = form_secret_field(form, "Password", &page->password, "None");
    form_help(form, "Leave it empty to let in anyone on your network.");
    form_toggle(form, "Record a replay", &app->settings.host_records);
    form_help(form, "Watch it afterwards, from Replays in the main menu.");
    bool chosen = form_toned_button(form, TONE_STRONG, "Start");
    form_prefer(form);
    form_help(form, "Friends on your network will find it under Join a match.");
    if (chosen || entered) {
        start(app, page);
    }
}

static const ScreenKind kind = {"host", sizeof(HostPage), .describe = describe};

void host_screen_open(App *app)
{
    HostPage *page = app_open(app, &kind);
    match_choice_init(&page->match, app->preferences.map_folder, app->settings.host_mode,
                      app->settings.host_map);
    page->skill = SKILL_NORMAL;
    skill_by_name(app->settings.host_skill, &page->skill);
    page->password = text_field_make("", PASSWORD_TEXT_BYTES);
}
