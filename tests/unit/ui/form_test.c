#include "client/ui/form.h"

#include <stdio.h>

#include "client/platform/sdl/graphics.h"
#include "client/ui/form_layout.h"
#include "tests/support/check.h"
#include "tests/unit/input/events.h"

/* A form with a table of `entries` lines, numbered down to 1, above one row of each other kind. */
static struct {
    SDL_Surface *surface;
    SDL_Renderer *renderer;
    Graphics *graphics;
    Canvas *canvas;
    Form form;
    MenuKeys keys;
    int entries;
    int chosen_entry;
    int volume;
    bool on;
    TextField name;
} rig;

static void describe(Gesture gesture)
{
    static const float starts[] = {0, 0.5F};
    Form *form = &rig.form;
    form_begin(form, gesture);
    form_title(form, FORM_PANEL, "Test");
    form_note(form, TONE_PLAIN, "A note takes no focus.");
    form_table(form, NULL, starts, 2);
    for (int entry = rig.entries; entry > 0; entry--) {
        char number[16];
        snprintf(number, sizeof number, "%d", entry);
        if (form_entry(form, (const char *const[]){"Same name", number})) {
            rig.chosen_entry = entry;
        }
    }
    form_slider(form, "Volume", &rig.volume, 100, 5);
    form_toggle(form, "Shake", &rig.on);
    form_field(form, "Name", &rig.name, "");
    form_end(form);
    form_layout(form, rig.canvas);
}

static int set_up(void **state)
{
    (void)state;
    Error error;
    SDL_zero(rig);
    rig.surface = SDL_CreateRGBSurfaceWithFormat(0, 1280, 720, 32, SDL_PIXELFORMAT_RGB888);
    rig.renderer = SDL_CreateSoftwareRenderer(rig.surface);
    rig.graphics = graphics_create(rig.renderer);
    rig.canvas = canvas_create(rig.graphics, NULL, &error);
    assert_non_null(rig.canvas);
    canvas_begin(rig.canvas, (Color){0});
    rig.volume = 50;
    rig.name = text_field_make("", 32);
    describe((Gesture){.kind = GESTURE_NONE});
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    canvas_destroy(rig.canvas);
    graphics_destroy(rig.graphics);
    SDL_DestroyRenderer(rig.renderer);
    SDL_FreeSurface(rig.surface);
    return 0;
}

static void feed_at(SDL_Event sdl, Vec2 pointer)
{
    const PlatformEvent event = translated(sdl);
    describe(form_read_event(&rig.form, &event, menu_keys_read(&rig.keys, &event), pointer));
    describe((Gesture){.kind = GESTURE_NONE});
}

static void feed(SDL_Event event)
{
    feed_at(event, vec2(0, 0));
}

static const char *focus(void)
{
    return form_focused_row(&rig.form)->cells[0];
}

TEST(keys_pass_over_notes_wrap_round_and_edit_each_kind_of_row)
{
    assert_string_equal(focus(), "Volume");
    feed(press_event(SDLK_RIGHT));
    feed(press_event(SDLK_UP));
    feed(text_event("ac"));
    feed(press_event(SDLK_LEFT));
    feed(text_event("b"));
    feed(press_event(SDLK_UP));
    feed(press_event(SDLK_RETURN));
    assert_int_equal(rig.volume, 55);
    assert_string_equal(rig.name.text, "abc");
    assert_true(rig.on);
}

TEST(a_stick_steps_once_for_each_push_and_repeats_while_held)
{
    feed(axis_event(SDL_CONTROLLER_AXIS_LEFTY, 0.8F));
    feed(axis_event(SDL_CONTROLLER_AXIS_LEFTY, 0.55F));
    feed(axis_event(SDL_CONTROLLER_AXIS_LEFTY, 0.9F));
    assert_string_equal(focus(), "Shake");
    assert_int_equal(menu_keys_repeat(&rig.keys, 0.1F), MENU_KEY_NONE);
    assert_int_equal(menu_keys_repeat(&rig.keys, 0.5F), MENU_KEY_DOWN);
    feed(axis_event(SDL_CONTROLLER_AXIS_LEFTY, 0));
    assert_int_equal(menu_keys_repeat(&rig.keys, 5), MENU_KEY_NONE);
    feed(pad_button_event(SDL_CONTROLLER_BUTTON_A, true));
    assert_true(rig.on);
}

TEST(the_mouse_clicks_a_row_and_drags_a_slider_past_its_end)
{
    feed_at(click_event(SDL_BUTTON_LEFT, true), rect_centre(rig.form.rows[2].rect));
    assert_true(rig.on);
    Rect track = row_slider_track(&rig.form.rows[1]);
    feed_at(click_event(SDL_BUTTON_LEFT, true), vec2(track.x + track.width / 4, track.y));
    assert_int_equal(rig.volume, 25);
    feed_at((SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .state = SDL_BUTTON_LMASK}},
            vec2(1279, 0));
    assert_int_equal(rig.volume, 100);
}

TEST(the_focus_goes_to_the_first_entry_that_appears_and_then_stays_with_the_players_choice)
{
    rig.entries = 2;
    describe((Gesture){.kind = GESTURE_NONE});
    assert_string_equal(focus(), "Same name");
    feed(press_event(SDLK_DOWN));
    rig.entries = 5;
    describe((Gesture){.kind = GESTURE_NONE});
    feed(press_event(SDLK_RETURN));
    assert_int_equal(rig.chosen_entry, 1);
}

TEST(a_list_longer_than_the_screen_and_the_form_keeps_its_focus_in_sight)
{
    rig.entries = 2 * FORM_ROWS_MAX;
    describe((Gesture){.kind = GESTURE_NONE});
    for (int i = 0; i < FORM_ROWS_MAX + 5; i++) {
        feed(press_event(SDLK_DOWN));
        Rect rect = form_focused_row(&rig.form)->rect;
        assert_true(rect.height > 0 && rect_contains(rig.form.body, rect_centre(rect)));
    }
    assert_true(rig.form.panel.y >= 0 && rig.form.panel.y + rig.form.panel.height <= 720);
}

#define RIGGED(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIGGED(keys_pass_over_notes_wrap_round_and_edit_each_kind_of_row),
        RIGGED(a_stick_steps_once_for_each_push_and_repeats_while_held),
        RIGGED(the_mouse_clicks_a_row_and_drags_a_slider_past_its_end),
        RIGGED(
            the_focus_goes_to_the_first_entry_that_appears_and_then_stays_with_the_players_choice),
        RIGGED(a_list_longer_than_the_screen_and_the_form_keeps_its_focus_in_sight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
