#include "client/screens/help.h"
#include "client/app/button_names.h"

static void add_line(Form *form, const char *name, const char *button, const char *help)
{

    form_line(form, (const char *const[]){sentence_from(name).text, button, help});
}

typedef struct {
    ModeId mode;
    int topic;
} Help;

static void describe_controls(App *app, const Help *help, Form *form)
{
    const HudButtons names = button_names_in_use(&app->config.settings.bindings, &app->input);
    form_note(
        form, TONE_PLAIN,
        "Creatures see exactly what their cones show. Step in, and a \"?\" fills up to a \"!\": "
        "then they chase you. Running and shooting are heard as far as their rings spread.");
    form_note(form, TONE_STRONG, "%s", mode_goal(help->mode));
    add_line(form, "Move", names.move, "Running is loud");
    add_line(form, "Sneak", names.sneak, "Slow and silent");
    for (WeaponId weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        add_line(form, weapon_name(weapon), names.weapons[weapon], weapon_help(weapon));
    }
    if (names.elevation[0] != '\0') {
        add_line(form, "Throw height", names.elevation, "A high throw drifts further on the wind");
    }
    add_line(form, "Ping", names.ping, "Marks a place for your team, and gives bots their orders");
}

static void describe_orders(Form *form)
{
    add_line(form, "Go", "Ping the ground", "The nearest bot goes there");
    add_line(form, "Fetch", "Ping a treasure",
             "It takes it to the exit. A marker at the screen's edge works too");
    add_line(form, "Distract", "Ping a creature", "It throws a decoy to draw the creature off");
    add_line(form, "Attack", "Ping it again", "From behind if it can");
    add_line(form, "Wait", "Ping yourself", "All stay put, until you do it again");
}

static void describe_kinds(Form *form, bool creatures)
{
    for (EntityKind kind = 0; kind < KIND_COUNT; kind++) {
        if (kind_info(kind)->help != NULL && kind_is_creature(kind) == creatures) {
            add_line(form, kind_name(kind), "", kind_info(kind)->help);
        }
    }
    for (MapRole role = 0; role < MAP_ROLE_COUNT; role++) {
        const MapObject sample = {.role = role};
        if (map_role_help(role) != NULL && (role == MAP_SQUAD) == creatures) {
            add_line(form, map_object_class(&sample), "", map_role_help(role));
        }
    }
}

static void describe_help(App *app, void *state, Form *form)
{
    enum { CONTROLS, MODES, CREATURES, OBJECTS, ORDERS };
    static const char *const topics[] = {"Controls", "Modes", "Creatures", "Objects",
                                         "Orders for bots"};
    static const float starts[] = {0, 0.17F, 0.37F};
    static const float plain_starts[] = {0, 0.15F, 0.16F};
    Help *help = state;
    form_title(form, FORM_WIDE_PANEL, "How to play");
    form_choice(form, "Topic", &help->topic, topics, COUNT_OF(topics));
    form_table(form, NULL, help->topic == CONTROLS || help->topic == ORDERS ? starts : plain_starts,
               3);
    if (help->topic == CONTROLS) {
        describe_controls(app, help, form);
    } else if (help->topic == ORDERS) {
        describe_orders(form);
    } else if (help->topic != MODES) {
        describe_kinds(form, help->topic == CREATURES);
    }
    for (ModeId mode = 0; help->topic == MODES && mode < MODE_COUNT; mode++) {
        add_line(form, mode_name(mode), "", mode_goal(mode));
    }
    if (form_toned_button(form, TONE_STRONG, "Got it")) {
        app_close(app);
    }
}

static const ScreenKind help_screen = {"help", sizeof(Help), .describe = describe_help};

void help_screen_open(App *app, ModeId mode)
{
    ((Help *)app_open(app, &help_screen))->mode = mode;
}
