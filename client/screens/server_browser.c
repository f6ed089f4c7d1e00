#include "client/screens/server_browser.h"
#include "client/platform/discovery.h"
#include "client/screens/dialogs.h"
#include "client/screens/joining.h"
#include "shared/base/text.h"
#include <stdio.h>

/* By then three queries have gone unanswered. */
#define SEARCH_PATIENCE_S 1.5F

typedef struct {
    Finder *finder; /* NULL if there can be no search. */
    Error fault;
    Findings findings;
    float searched_s;
    TextField address;
    bool spectate;
} Browser;

static void join(App *app, const Browser *browser, const char *address)
{
    JoinPlan plan = {.spectate = browser->spectate};
    text_copy(plan.address, sizeof plan.address, address);
    if (app->config.launch.password != NULL) {
        snprintf(plan.password, sizeof plan.password, "%s", app->config.launch.password);
    }
    joining_screen_open(app, &plan);
}

static void join_typed_address(App *app, const Browser *browser)
{
    char typed[SETTINGS_ADDRESS_BYTES];
    Error error;
    if (text_copy(typed, sizeof typed, browser->address.text) == 0) {
        app_show_toast(app, "Type the host's address first. Their pause menu shows it.");
    } else if (address_is_well_formed(typed, &error)) {
        text_copy(app->config.settings.last_address, sizeof app->config.settings.last_address,
                  typed);
        app_save_settings(app);
        join(app, browser, typed);
    } else {
        message_screen_open(app, "That address does not work", error.text);
    }
}

static bool describe_listing(const Listing *listing, Form *form)
{
    const Advert *advert = &listing->advert;
    AddressText address = address_text(listing->address);
    Sentence mode = sentence_from(advert->mode);
    char players[32];
    char ping[16];
    snprintf(players, sizeof players, "%d", advert->players);
    snprintf(ping, sizeof ping, "%d ms", listing->ping_ms);
    const char *const cells[] = {
        advert->name, address.text, advert->other_release ? "Other release" : mode.text,
        advert->map,  players,      ping};
    bool chosen = form_entry(form, cells);
    int people = max_int(advert->players - advert->bots, 0);
    form_help(form, "People: %d of %d. Bots: %d.%s%s", people, advert->max_clients, advert->bots,
              advert->needs_password ? " It needs a password." : "",
              advert->other_release ? " It runs another release of the game." : "");
    return chosen;
}

static void describe_matches(App *app, Browser *browser, Form *form)
{
    static const char *const headings[] = {"MATCH", "ADDRESS", "MODE", "MAP", "PLAYERS", "PING"};
    static const float starts[] = {0, 0.3F, 0.53F, 0.67F, 0.82F, 0.92F};
    const Directory *directory = &browser->findings.directory;
    if (directory->count == 0) {
        bool waited = browser->searched_s > SEARCH_PATIENCE_S;
        form_note(form, waited ? TONE_WARNING : TONE_PLAIN, "%s",
                  waited ? browser->findings.advice : "Looking for matches on your network…");
        if (!waited) {
            form_progress(form, -1);
        }
        return;
    }
    form_table(form, headings, starts, FORM_CELLS_MAX);
    for (int i = 0; i < directory->count; i++) {
        if (describe_listing(&directory->listings[i], form)) {
            join(app, browser, address_text(directory->listings[i].address).text);
        }
    }
    form_note(form, TONE_QUIET, "Not in the list? Join by its address.");
}

static void describe_browser(App *app, void *state, Form *form)
{
    Browser *browser = state;
    form_title(form, FORM_WIDE_PANEL, "Join a match");
    if (browser->finder != NULL) {
        describe_matches(app, browser, form);
    } else {
        form_note(form, TONE_WARNING, "%s", sentence_from(browser->fault.text).text);
    }
    bool entered = form_field(form, "Address", &browser->address, "Such as 192.168.1.20");
    form_help(form, "The host's pause menu shows the address to type.");
    if (form_button(form, "Join this address") || entered) {
        join_typed_address(app, browser);
    }
    form_toggle(form, "Only watch", &browser->spectate);
    form_help(form, "Join as a spectator, who follows any player or roams the map.");
}

static void update_browser(App *app, void *state, float elapsed_s)
{
    (void)app;
    Browser *browser = state;
    browser->searched_s += elapsed_s;
    if (browser->finder != NULL) {
        finder_read(browser->finder, &browser->findings);
    }
}

static void release_browser(App *app, void *state)
{
    (void)app;
    Browser *browser = state;
    finder_destroy(browser->finder);
}

static const ScreenKind browser_screen = {"browser", sizeof(Browser), .describe = describe_browser,
                                          .update = update_browser, .release = release_browser};

void browser_screen_open(App *app)
{
    Browser *browser = app_open(app, &browser_screen);
    browser->finder = finder_create(app->config.launch.discover_host, &browser->fault);
    browser->address = text_field_make(app->config.settings.last_address, SETTINGS_ADDRESS_BYTES);
    browser->spectate = app->config.launch.spectate;
}
