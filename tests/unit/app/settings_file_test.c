#include "client/app/settings_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "client/render/stage.h"
#include "shared/cli/file.h"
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

TEST(what_is_saved_is_loaded)
{
    Settings saved = settings_defaults();
    assert_true(settings_file_load(PATH, &saved, &error));
    snprintf(saved.name, sizeof saved.name, "Zoë \"; #1");
    saved.volume_percent = 15;
    saved.quality = QUALITY_LOW;
    saved.keyboard_scheme = SCHEME_CLASSIC;
    saved.shake = false;
    bindings_assign(&saved.bindings, SCHEME_MOUSE, ACTION_BLASTER,
                    (Control){CONTROL_KEY, SDL_SCANCODE_W});
    bindings_assign(&saved.bindings, SCHEME_GAMEPAD, ACTION_PING,
                    (Control){CONTROL_PAD_AXIS_PLUS, SDL_CONTROLLER_AXIS_TRIGGERLEFT});
    assert_true(settings_file_save(PATH, &saved, &error));

    Settings loaded = settings_defaults();
    assert_true(settings_file_load(PATH, &loaded, &error));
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
    Settings settings = settings_defaults();
    assert_true(settings_file_load(PATH, &settings, &error));
    assert_int_equal(settings.quality, QUALITY_HIGH);
    assert_string_equal(settings.name, "Fox");
}

TEST(stray_spaces_and_a_whole_number_with_a_point_are_no_damage)
{
    put("{\"quality\": \" low \", \"volume_percent\": 40.0}");
    Settings settings = settings_defaults();
    assert_true(settings_file_load(PATH, &settings, &error));
    assert_int_equal(settings.quality, QUALITY_LOW);
    assert_int_equal(settings.volume_percent, 40);
    put("{\"volume_percent\": 0.4}");
    assert_false(settings_file_load(PATH, &settings, &error));
}

TEST(a_damaged_file_is_kept_aside_and_reported_and_so_is_the_next)
{
    Settings settings = settings_defaults();
    put("{\n\"name\": \"first");
    assert_false(settings_file_load(PATH, &settings, &error));
    assert_non_null(strstr(error.text, PATH ":2:"));
    assert_non_null(strstr(error.text, PATH ".damaged-1"));
    put("second");
    assert_true(settings_file_save(PATH, &settings, &error));
    assert_true(holds(PATH ".damaged-1", "first"));
    assert_true(holds(PATH ".damaged-2", "second"));
    assert_true(settings_file_load(PATH, &settings, &error));
}

TEST(a_bad_value_is_named_and_the_good_ones_are_kept)
{
    put("{\"volume_percent\": 101, \"name\": \"Fox\"}");
    Settings settings = settings_defaults();
    assert_false(settings_file_load(PATH, &settings, &error));
    assert_non_null(strstr(error.text, "volume_percent"));
    assert_int_equal(settings.volume_percent, settings_defaults().volume_percent);
    assert_string_equal(settings.name, "Fox");

    put("{\"bindings\": {\"mouse\": {\"fire\": \"key Escape\"}}}");
    assert_false(settings_file_load(PATH, &settings, &error));
    assert_non_null(strstr(error.text, "bindings.mouse.fire"));
}

TEST(a_later_versions_keys_survive_a_save)
{
    put("{\"colour\": \"teal\", \"bindings\": {\"mouse\": {\"whistle\": \"key G\"}}}");
    Settings settings = settings_defaults();
    assert_true(settings_file_load(PATH, &settings, &error));
    assert_true(settings_file_save(PATH, &settings, &error));
    assert_true(holds(PATH, "teal"));
    assert_true(holds(PATH, "whistle"));
}

#define RIGGED(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIGGED(what_is_saved_is_loaded),
        RIGGED(a_file_from_a_windows_editor_reads_like_a_clean_one),
        RIGGED(stray_spaces_and_a_whole_number_with_a_point_are_no_damage),
        RIGGED(a_damaged_file_is_kept_aside_and_reported_and_so_is_the_next),
        RIGGED(a_bad_value_is_named_and_the_good_ones_are_kept),
        RIGGED(a_later_versions_keys_survive_a_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
