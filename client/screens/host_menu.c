#include "client/screens/host_menu.h"
#include "client/screens/joining.h"
#include "client/screens/match_choice.h"
#include "shared/base/text.h"
#include "shared/bot/bot.h"
#include <stdio.h>

typedef struct {
    MatchChoice match;
    SkillId skill;
    TextField password;
} HostPage;

static void remember(App *app, const HostPage *page)
{
    Settings *settings = &app->config.settings;
    text_copy(settings->host_mode, sizeof settings->host_mode, mode_name(page->match.mode));
    text_copy(settings->host_map, sizeof settings->host_map, match_choice_map_name(&page->match));
    text_copy(settings->host_skill, sizeof settings->host_skill, skill_name(page->skill));
    app_save_settings(app);
}

static void start(App *app, const HostPage *page)
{
    const Settings *settings = &app->config.settings;
    remember(app, page);
    char owner[NAME_BYTES];
    char name[SERVER_NAME_BYTES];
    char bots[16];
    char map[STORAGE_PATH_BYTES];
    char recording[STORAGE_PATH_BYTES];
    match_choice_map_argument(&page->match, map);
    text_copy(owner, sizeof owner, client_config_player_name(&app->config));
    snprintf(name, sizeof name, "%s's match", owner);
    snprintf(bots, sizeof bots, "%d", settings->host_bots);
    const bool records =
        settings->host_records && storage_name_recording(settings->host_mode, recording);
    const char *const flags[] = {
        "--lobby", "--name", name, "--mode",  settings->host_mode,  "--map",
        map,       "--bots", bots, "--skill", settings->host_skill, "--record",
        recording};

    JoinPlan plan = {0};
    snprintf(plan.password, sizeof plan.password, "%s", page->password.text);
    joining_screen_host(app, &plan, flags, COUNT_OF(flags) - (records ? 0 : 2));
}

static void describe_host(App *app, void *state, Form *form)
{
    HostPage *page = state;
    form_title(form, FORM_PANEL, "Host a match");
    match_choice_describe(form, &page->match);
    match_choice_describe_bots(form, &app->config.settings.host_bots);
    int step = form_stepper(form, "Bots' skill", sentence_from(skill_name(page->skill)).text);
    page->skill = (SkillId)(((int)page->skill + step + SKILL_COUNT) % SKILL_COUNT);
    form_help(form, "How fast they react, and how well they aim.");
    bool entered = form_secret_field(form, "Password", &page->password, "None");
    form_help(form, "Leave it empty to let in anyone on your network.");
    form_toggle(form, "Record a replay", &app->config.settings.host_records);
    form_help(form, "Watch it afterwards, from Replays in the main menu.");
    bool chosen = form_toned_button(form, TONE_STRONG, "Start");
    form_prefer(form);
    form_help(form, "Friends on your network will find it under Join a match.");
    if (chosen || entered) {
        start(app, page);
    }
}

void campaign_start(App *app)
{
    char name[SERVER_NAME_BYTES];
    snprintf(name, sizeof name, "%.31s's campaign", client_config_player_name(&app->config));
    const char *const flags[] = {"--lobby", "--name", name, "--campaign",
                                 storage_path(STORAGE_CAMPAIGN)};
    joining_screen_host(app, &(JoinPlan){0}, flags, COUNT_OF(flags));
}

static const ScreenKind host_screen = {"host", sizeof(HostPage), .describe = describe_host};

void host_screen_open(App *app)
{
    HostPage *page = app_open(app, &host_screen);
    match_choice_init(&page->match, app->config.settings.host_mode, app->config.settings.host_map);
    page->skill = SKILL_NORMAL;
    skill_by_name(app->config.settings.host_skill, &page->skill);
    page->password = text_field_make("", PASSWORD_TEXT_BYTES);
}
