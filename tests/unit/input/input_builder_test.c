
#include "client/input/input_builder.h"
#include "shared/base/text.h"
#include "shared/game/weapon_geometry.h"
#include "tests/support/check.h"
#include "tests/unit/input/events.h"

#define FIRE BUTTON_WEAPON(WEAPON_BLASTER)
#define GRENADE BUTTON_WEAPON(WEAPON_GRENADE)

/* A player at (20, 20) on an empty floor, pointing 10 m to the right. */
static struct {
    Map *map;
    Terrain *terrain;
    Tuning tuning;
    View view;
    AimContext sight;
    Bindings bindings;
    Scheme keyboard;
    InputState input;
    InputBuilder builder;
} rig;

static int set_up(void **state)
{
    (void)state;
    rig.map = map_create("floor", 64, 64);
    rig.terrain = map_build_terrain(rig.map, 0);
    rig.tuning = tuning_defaults();
    rig.view = (View){.map = rig.map, .terrain = rig.terrain, .tuning = &rig.tuning};
    rig.sight = (AimContext){&rig.view, .body = {20, 20}, .pointer = {30, 20}};
    rig.bindings = bindings_defaults();
    rig.keyboard = SCHEME_MOUSE;
    rig.input = (InputState){0};
    rig.builder = input_builder_make();
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    terrain_destroy(rig.terrain);
    map_destroy(rig.map);
    return 0;
}

static void take(PlatformEvent event)
{
    input_state_handle_event(&rig.input, &rig.bindings, rig.keyboard, &event);
}

static void feed(SDL_Event event)
{
    take(translated(event));
}

static void key(SDL_Scancode position, bool down)
{
    feed(key_event(position, SDLK_UNKNOWN, down));
}

static Input frame_of(float elapsed_s)
{
    Input input = input_builder_build(&rig.builder, &rig.input, rig.sight, elapsed_s);
    input_state_end_frame(&rig.input, elapsed_s);
    return input;
}

static Input frames(int count)
{
    Input input = {0};
    for (int i = 0; i < count; i++) {
        input = frame_of(TICK_S);
    }
    return input;
}

TEST(an_azerty_keyboard_moves_by_position)
{
    feed(key_event(SDL_SCANCODE_W, SDLK_z, true));
    feed(key_event(SDL_SCANCODE_A, SDLK_q, true));
    Input input = frames(1);
    assert_near(input_move(input).x, -0.7071, 0.01);
    assert_near(input_move(input).y, -0.7071, 0.01);
    assert_int_equal(input_builder_aimed_throw(&rig.input), WEAPON_NONE);
}

TEST(a_click_shorter_than_a_frame_fires_once)
{
    feed(click_event(SDL_BUTTON_LEFT, true));
    feed(click_event(SDL_BUTTON_LEFT, false));
    assert_int_equal(frames(1).buttons, FIRE);
    assert_int_equal(frames(1).buttons, 0);
}

TEST(a_tap_steers_for_a_whole_tick_at_any_frame_rate)
{
    key(SDL_SCANCODE_D, true);
    key(SDL_SCANCODE_D, false);
    int moving_ms = 0;
    for (int ms = 0; ms < 100; ms++) {
        moving_ms += frame_of(0.001F).move_x > 0;
    }
    assert_in_range(moving_ms, 17, 33);
}

TEST(a_throw_waits_for_the_release_and_lands_at_the_pointer)
{
    rig.sight.pointer = vec2(20, 32);
    key(SDL_SCANCODE_Q, true);
    assert_int_equal(frames(30).buttons, 0);
    assert_int_equal(input_builder_aimed_throw(&rig.input), WEAPON_GRENADE);
    key(SDL_SCANCODE_Q, false);
    Input input = frames(1);
    assert_int_equal(input.buttons, GRENADE);
    assert_near(input_aim_deg(input), 90, 0.1);
    assert_near(throw_distance_m(input, &rig.tuning), 12, 0.1);
    assert_int_equal(frames(1).buttons, 0);
}

TEST(losing_the_focus_drops_a_throw_without_throwing_it)
{
    key(SDL_SCANCODE_Q, true);
    key(SDL_SCANCODE_W, true);
    frames(5);
    feed((SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
    key(SDL_SCANCODE_Q, false);
    Input input = frames(1);
    assert_int_equal(input.buttons, 0);
    assert_int_equal(input.move_y, 0);
}

TEST(the_wheel_changes_the_elevation_and_the_force_keeps_the_range)
{
    feed(wheel_event(1));
    feed(wheel_event(1));
    Input input = frames(1);
    assert_int_equal(input.elevation, 55);
    assert_near(throw_distance_m(input, &rig.tuning), 10, 0.1);
    for (int i = 0; i < 30; i++) {
        feed(wheel_event(-1));
    }
    assert_int_equal(frames(1).elevation, 1);
    feed(wheel_event(1));
    assert_int_equal(frames(1).elevation, 5);
}

TEST(the_force_is_set_by_hand_only_in_the_artillery_station)
{
    MapObject *station = map_add_object(rig.map, MAP_STATION, vec2(40, 40));
    station->size = vec2(10, 10);
    text_copy(station->text, sizeof station->text, STATION_ARTILLERY);
    float automatic = input_force(frames(1));
    key(SDL_SCANCODE_X, true);
    assert_near(input_force(frames(60)), automatic, 0);

    rig.sight = (AimContext){&rig.view, .body = {40, 40}, .pointer = {50, 40}};
    assert_near(input_force(frames(60)), automatic + 25, 0.2);
    key(SDL_SCANCODE_X, false);
    rig.sight.pointer = vec2(42, 40);
    assert_near(input_force(frames(1)), automatic + 25, 0.2);
}

TEST(the_classic_scheme_turns_and_drives_along_its_facing)
{
    rig.keyboard = SCHEME_CLASSIC;
    key(SDL_SCANCODE_RIGHT, true);
    frames(25);
    key(SDL_SCANCODE_RIGHT, false);
    key(SDL_SCANCODE_UP, true);
    feed((SDL_Event){.type = SDL_MOUSEMOTION});
    Input input = frames(1);
    assert_in_range((int)input_aim_deg(input), 80, 110);
    assert_near(vec2_angle(input_move(input)), input_aim_deg(input), 1);
}

TEST(a_stick_sneaks_on_a_light_tilt_and_ignores_drift)
{
    feed(axis_event(SDL_CONTROLLER_AXIS_LEFTX, 0.1F));
    assert_int_equal(frames(1).move_x, 0);
    feed(axis_event(SDL_CONTROLLER_AXIS_LEFTX, 0.5F));
    assert_int_equal(frames(1).buttons, BUTTON_SNEAK);
    feed(axis_event(SDL_CONTROLLER_AXIS_LEFTX, -1));
    Input input = frames(1);
    assert_int_equal(input.buttons, 0);
    assert_int_equal(input.move_x, -INPUT_MOVE_FULL);
}

TEST(aim_assist_bends_a_stick_part_of_the_way_but_never_through_a_wall_or_a_mouse)
{
    const EntityView guard = {.id = 1, .kind = KIND_GUARD, .position = {30, 21}, .seat = SEAT_NONE};
    const float bearing_deg = 5.71F;
    rig.view.entities = &guard;
    rig.view.entity_count = 1;
    assert_near(input_aim_deg(frames(1)), 0, 0);
    feed(axis_event(SDL_CONTROLLER_AXIS_RIGHTX, 1));
    assert_near(input_aim_deg(frames(1)), bearing_deg / 2, 1);
    feed(axis_event(SDL_CONTROLLER_AXIS_RIGHTY, -1));
    assert_near(input_aim_deg(frames(1)), -45, 0.1);
    feed(axis_event(SDL_CONTROLLER_AXIS_RIGHTY, 0));
    tile_grid_set(&rig.map->tiles, 25, 20, TILE_WALL);
    terrain_destroy(rig.terrain);
    rig.view.terrain = rig.terrain = map_build_terrain(rig.map, 0);
    assert_near(input_aim_deg(frames(1)), 0, 0);
}

static void pump_gamepads(void)
{
    SdlEvents events = {0};
    PlatformEvent event;
    while (sdl_events_poll(&events, &event)) {
        take(event);
    }
}

/* Returns the device index of a gamepad with its stick to the right and a trigger and bumper down.
 */
static int plug_in_and_hold(void)
{
    int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                          SDL_CONTROLLER_BUTTON_MAX, 0);
    pump_gamepads();
    SDL_Joystick *pad = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(index));
    assert_non_null(pad);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MAX);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, SDL_PRESSED);
    pump_gamepads();
    return index;
}

TEST(an_unplugged_gamepad_goes_neutral_at_once_and_works_when_plugged_in_again)
{
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    assert_int_equal(SDL_Init(SDL_INIT_GAMECONTROLLER), 0);
    for (int round = 0; round < 2; round++) {
        int index = plug_in_and_hold();
        Input held = frames(1);
        assert_int_equal(held.move_x, INPUT_MOVE_FULL);
        assert_int_equal(held.buttons, FIRE);
        assert_int_equal(rig.input.scheme, SCHEME_GAMEPAD);

        SDL_JoystickDetachVirtual(index);
        pump_gamepads();
        Input unplugged = frames(1);
        assert_int_equal(unplugged.move_x, 0);
        assert_int_equal(unplugged.buttons, 0);
    }
    SDL_Quit();
}

#define RIGGED(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIGGED(an_azerty_keyboard_moves_by_position),
        RIGGED(a_click_shorter_than_a_frame_fires_once),
        RIGGED(a_tap_steers_for_a_whole_tick_at_any_frame_rate),
        RIGGED(a_throw_waits_for_the_release_and_lands_at_the_pointer),
        RIGGED(losing_the_focus_drops_a_throw_without_throwing_it),
        RIGGED(the_wheel_changes_the_elevation_and_the_force_keeps_the_range),
        RIGGED(the_force_is_set_by_hand_only_in_the_artillery_station),
        RIGGED(the_classic_scheme_turns_and_drives_along_its_facing),
        RIGGED(a_stick_sneaks_on_a_light_tilt_and_ignores_drift),
        RIGGED(aim_assist_bends_a_stick_part_of_the_way_but_never_through_a_wall_or_a_mouse),
        RIGGED(an_unplugged_gamepad_goes_neutral_at_once_and_works_when_plugged_in_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
