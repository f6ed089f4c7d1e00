#include "client/platform/sdl/settings_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include <uv.h>

#include "client/render/world_renderer.h"
#include "shared/platform/file.h"
#include "tests/support/check.h"

#define PATH "settings.json"

static char folder[64];
static Error error;

static int set_up(void **state)
{
    (void)state;
    snprintf(folder, sizeof folder, "/tmp/sightline-settings-XXXXXX");
    return mkdtemp(folder) == NULL || chdir(folder) != 0;
}

static int tear_down(void **state)
{
    (void)state;
    remove(PATH);
    remove(PATH ".damaged-1");
    remove(PATH ".damaged-2");
    return chdir("/") != 0 || rmdir(folder) != 0;
}

static void put(const char *text)
{
    assert_true(file_write_atomically(PATH, text, strlen(text), &error));
}

static bool holds(const char *path, const char *text)
{
    FileData data;
    assert_true(file_read(path, 1 << 20, &data, &error));
    bool found = strstr(data.bytes, text) != NULL;
    free(data.bytes);
    return found;
}

static SettingsFaults faults;

/* What a window finds as it starts. */
static Settings launch(void)
{
    Settings settings = settings_defaults();
    faults = settings_file_load(PATH, &settings);
    return settings;
}

static void save(Settings before, const Settings *after)
{
    assert_true(settings_file_save(PATH, &before, after, &error));
}

static void press_f11(Settings window)
{
    Settings after = window;
    after.fullscreen = !after.fullscreen;
    save(window, &after);
}

static void rebind(Settings *settings, Action action, Key key)
{
    bindings_assign(&settings->bindings, SCHEME_MOUSE, action, (Control){CONTROL_KEY, key});
}

static bool is_bound(Settings settings, Action action, Key key)
{
    return control_equal(settings.bindings.controls[SCHEME_MOUSE][action],
                         (Control){CONTROL_KEY, key});
}

TEST(what_is_saved_is_loaded)
{
    Settings saved = launch();
    snprintf(saved.name, sizeof saved.name, "Zoë \"; #1");
    saved.volume_percent = 15;
    saved.quality = QUALITY_LOW;
    saved.keyboard_scheme = SCHEME_CLASSIC;
    saved.shake = false;
    bindings_assign(&saved.bindings, SCHEME_MOUSE, ACTION_BLASTER, (Control){CONTROL_KEY, KEY_W});
    bindings_assign(&saved.bindings, SCHEME_GAMEPAD, ACTION_PING,
                    (Control){CONTROL_PAD_AXIS_PLUS, PAD_LEFT_TRIGGER});
    save(launch(), &saved);

    Settings loaded = launch();
    assert_int_equal(faults.damage.count + faults.unknown_keys.count, 0);
    assert_string_equal(loaded.name, saved.name);
    assert_int_equal(loaded.volume_percent, 15);
    assert_int_equal(loaded.quality, QUALITY_LOW);
    assert_int_equal(loaded.keyboard_scheme, SCHEME_CLASSIC);
    assert_false(loaded.shake);
    assert_memory_equal(&loaded.bindings, &saved.bindings, sizeof(Bindings));
}

TEST(a_file_from_a_windows_editor_reads_like_a_clean_one)
{
    put("\xEF\xBB\xBF{\r\n  \"quality\": \"HIGH\",\r\n  \"name\": \" Fox \"\r\n}\r\n");
    Settings settings = launch();
    assert_int_equal(faults.damage.count, 0);
    assert_int_equal(settings.quality, QUALITY_HIGH);
    assert_string_equal(settings.name, "Fox");
}

TEST(stray_spaces_and_a_whole_number_with_a_point_are_no_damage)
{
    put("{\"quality\": \" low \", \"volume_percent\": 40.0}");
    Settings settings = launch();
    assert_int_equal(faults.damage.count, 0);
    assert_int_equal(settings.quality, QUALITY_LOW);
    assert_int_equal(settings.volume_percent, 40);
    put("{\"volume_percent\": 0.4}");
    launch();
    assert_int_equal(faults.damage.count, 1);
}

TEST(a_damaged_file_is_reported_and_copied_before_a_save_and_so_is_the_next)
{
    put("{\n\"name\": \"first");
    press_f11(launch());
    assert_non_null(strstr(faults.damage.kept[0].text, PATH ":2:"));
    put("second");
    press_f11(launch());
    assert_true(holds(PATH ".damaged-1", "first"));
    assert_true(holds(PATH ".damaged-2", "second"));
    assert_true(launch().fullscreen);
    assert_int_equal(faults.damage.count, 0);
}

#define FIRE_ON_G "\"bindings\": {\"mouse\": {\"fire\": \"key G\"}}"

TEST(one_slip_costs_no_other_setting_at_this_launch_or_the_next)
{
    static const char *const slips[] = {
        "\"volume_percent\": 110,",  "\"quality\": \"ultra\",",
        "\"host_mode\": \"chess\",", "\"host_skill\": 3,",
        "\"shake\": True,",          "\"shake\": false",
        "\"shake\": false,,",        "shake: false,",
        "\"quality\": \"low,",       "\"last_address\": \"caf\xE9\",",
        "// Quiet, please.",         "\"shake\": false},",
    };
    for (size_t i = 0; i < sizeof slips / sizeof *slips; i++) {
        char text[256];
        snprintf(text, sizeof text, "{\"name\": \"Fox\",\n%s\n" FIRE_ON_G "}", slips[i]);
        put(text);
        Settings first = launch();
        assert_int_equal(faults.damage.count, 1);
        press_f11(first);
        Settings second = launch();
        assert_string_equal(second.name, "Fox");
        assert_true(is_bound(first, ACTION_BLASTER, KEY_G));
        assert_true(is_bound(second, ACTION_BLASTER, KEY_G));
        assert_int_equal(second.volume_percent, settings_defaults().volume_percent);
        remove(PATH ".damaged-1");
    }
}

TEST(every_bad_value_is_named)
{
    put("{\"volume_percent\": 101, \"bindings\": {\"classic\": [], \"mouse\": "
        "{\"fire\": \"key Escape\", \"ping\": \"key G\", \"chat\": \"key G\"}}}");
    launch();
    assert_int_equal(faults.damage.count, 4);
    assert_non_null(strstr(faults.damage.kept[0].text, "\"volume_percent\" cannot be 101"));
    assert_non_null(strstr(faults.damage.kept[1].text, "bindings.mouse.fire"));
    assert_non_null(strstr(faults.damage.kept[2].text, "bindings.mouse.ping"));
    assert_non_null(strstr(faults.damage.kept[3].text, "bindings.classic"));
}

TEST(unknown_keys_are_named_and_survive_a_save)
{
    put("{\"shakes\": \"teal\", \"bindings\": {\"mouse\": {\"whistle\": \"key G\"}}}");
    Settings settings = launch();
    assert_int_equal(faults.unknown_keys.count, 2);
    assert_non_null(strstr(faults.unknown_keys.kept[0].text, "did you mean \"shake\""));
    assert_non_null(strstr(faults.unknown_keys.kept[1].text, "bindings.mouse.whistle"));
    rebind(&settings, ACTION_PING, KEY_P);
    save(launch(), &settings);
    assert_true(holds(PATH, "teal"));
    assert_true(holds(PATH, "whistle"));
}

TEST(an_edit_made_while_the_window_is_open_survives_its_save)
{
    put("{\"name\": \"Fox\"}");
    Settings window = launch();
    put("{\"name\": \"Owl\", " FIRE_ON_G "}");
    press_f11(window);
    Settings next = launch();
    assert_string_equal(next.name, "Owl");
    assert_true(next.fullscreen && is_bound(next, ACTION_BLASTER, KEY_G));
    assert_false(holds(PATH, "volume_percent"));
}

TEST(two_windows_that_bind_the_same_key_leave_every_action_a_control_of_its_own)
{
    Settings start = launch();
    Settings first = start;
    Settings second = start;
    rebind(&first, ACTION_GRENADE, KEY_G);
    rebind(&first, ACTION_PING, KEY_P);
    rebind(&second, ACTION_DECOY, KEY_G);
    save(start, &first);
    save(start, &second);
    Settings next = launch();
    assert_int_equal(faults.damage.count, 0);
    assert_true(is_bound(next, ACTION_PING, KEY_P));
    assert_true(is_bound(next, ACTION_DECOY, KEY_G));
    assert_true(is_bound(next, ACTION_GRENADE, KEY_E));
}

/* Counts one setting up, and checks each time that the other window has not undone the last. */
static bool count_up(bool volume)
{
    Settings saved = settings_defaults();
    Settings window = saved;
    for (int count = 5; count <= SETTINGS_PLAYERS_MAX; count++) {
        *(volume ? &window.volume_percent : &window.host_bots) = count;
        bool was_saved = settings_file_save(PATH, &saved, &window, &error);
        uv_sleep(2);
        Settings stored = launch();
        if (!was_saved || (volume ? stored.volume_percent : stored.host_bots) != count) {
            return false;
        }
    }
    return true;
}

TEST(two_windows_that_save_at_the_same_moment_both_keep_their_changes)
{
    pid_t other = fork();
    if (other == 0) {
        _exit(!count_up(true));
    }
    bool kept = count_up(false);
    int status = -1;
    waitpid(other, &status, 0);
    assert_true(kept && status == 0);
}

TEST(a_file_that_cannot_be_read_is_never_overwritten)
{
    put("{\"name\": \"Fox\"}");
    assert_int_equal(truncate(PATH, 300 * 1024L), 0);
    Settings saved = launch();
    Settings window = saved;
    window.shake = false;
    assert_false(settings_file_save(PATH, &saved, &window, &error));
    assert_non_null(strstr(error.text, "too large"));
    assert_true(holds(PATH, "Fox") && saved.shake);
}

#define RIGGED(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIGGED(what_is_saved_is_loaded),
        RIGGED(a_file_from_a_windows_editor_reads_like_a_clean_one),
        RIGGED(stray_spaces_and_a_whole_number_with_a_point_are_no_damage),
        RIGGED(a_damaged_file_is_reported_and_copied_before_a_save_and_so_is_the_next),
        RIGGED(one_slip_costs_no_other_setting_at_this_launch_or_the_next),
        RIGGED(every_bad_value_is_named),
        RIGGED(unknown_keys_are_named_and_survive_a_save),
        RIGGED(an_edit_made_while_the_window_is_open_survives_its_save),
        RIGGED(two_windows_that_bind_the_same_key_leave_every_action_a_control_of_its_own),
        RIGGED(two_windows_that_save_at_the_same_moment_both_keep_their_changes),
        RIGGED(a_file_that_cannot_be_read_is_never_overwritten),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
