/* A released settings file, in which no value and no binding is the default. */
#include "client/platform/sdl/settings_file.h"
#include "client/platform/sdl/settings_json.h"
#include "tests/support/check.h"

static void assert_holds_all_of(const json_t *whole, json_t *part)
{
    const char *key;
    json_t *value;
    json_object_foreach(part, key, value)
    {
        if (!json_is_object(value) && !json_equal(value, json_object_get(whole, key))) {
            fail_msg("\"%s\" was not kept", key);
        }
    }
}

TEST(every_value_and_binding_is_kept)
{
    const char *path = "tests/release/0.1/settings.json";
    json_t *released = json_load_file(path, 0, NULL);
    Settings settings = settings_defaults();
    SettingsFaults faults = settings_file_load(path, &settings);
    assert_int_equal(faults.damage.count + faults.unknown_keys.count, 0);

    assert_true(settings.volume_percent == 35 && settings.keyboard_scheme == SCHEME_CLASSIC);
    json_t *loaded = settings_to_json(&settings);
    assert_holds_all_of(loaded, released);
    const char *scheme;
    json_t *controls;
    json_object_foreach(json_object_get(released, "bindings"), scheme, controls)
    {
        assert_holds_all_of(json_object_get(json_object_get(loaded, "bindings"), scheme), controls);
    }
    json_decref(loaded);
    json_decref(released);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_value_and_binding_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
