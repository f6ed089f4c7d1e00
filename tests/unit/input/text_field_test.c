#include "client/input/text_field.h"

#include "tests/support/check.h"
#include "tests/unit/input/events.h"

#define FOX "\xF0\x9F\xA6\x8A"

static void feed(TextField *field, SDL_Event event)
{
    PlatformEvent typed = translated(event);
    assert_true(text_field_handle_event(field, &typed));
}

static void paste(TextField *field, const char *text)
{
    SDL_SetHintWithPriority("SDL_VIDEODRIVER", "dummy", SDL_HINT_OVERRIDE);
    assert_int_equal(SDL_Init(SDL_INIT_VIDEO), 0);
    SDL_StartTextInput();
    SDL_SetClipboardText(text);
    SDL_Event event = press_event(SDLK_v);
    event.key.keysym.mod = KMOD_LCTRL;
    feed(field, event);
    SDL_Quit();
}

TEST(a_four_byte_character_is_pasted_and_erased_whole_or_not_at_all)
{
    TextField field = text_field_make("ab" FOX, 8);
    paste(&field, FOX "c");
    assert_string_equal(field.text, "ab" FOX);
    feed(&field, press_event(SDLK_BACKSPACE));
    assert_string_equal(field.text, "ab");
    paste(&field, FOX "c");
    assert_string_equal(field.text, "ab" FOX "c");
}

TEST(text_comes_from_text_events_and_never_from_keys)
{
    TextField field = text_field_make("", 16);
    PlatformEvent key = translated(key_event(SDL_SCANCODE_Q, SDLK_a, true));
    assert_false(text_field_handle_event(&field, &key));
    feed(&field, text_event("â"));
    assert_string_equal(field.text, "â");
}

TEST(the_caret_moves_and_deletes_by_whole_characters)
{
    TextField field = text_field_make("é" FOX "z", 32);
    feed(&field, press_event(SDLK_LEFT));
    feed(&field, press_event(SDLK_LEFT));
    feed(&field, text_event(" "));
    feed(&field, press_event(SDLK_DELETE));
    assert_string_equal(field.text, "é z");
    feed(&field, press_event(SDLK_HOME));
    feed(&field, press_event(SDLK_BACKSPACE));
    feed(&field, press_event(SDLK_RIGHT));
    feed(&field, text_event("!"));
    feed(&field, press_event(SDLK_END));
    feed(&field, press_event(SDLK_DELETE));
    assert_string_equal(field.text, "é! z");
}

TEST(control_codes_and_malformed_bytes_are_left_out)
{
    assert_string_equal(text_field_make("a\n\x1B\xC0\x8A"
                                        "b\xE2\x80\xAE",
                                        32)
                            .text,
                        "ab");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_four_byte_character_is_pasted_and_erased_whole_or_not_at_all),
        cmocka_unit_test(text_comes_from_text_events_and_never_from_keys),
        cmocka_unit_test(the_caret_moves_and_deletes_by_whole_characters),
        cmocka_unit_test(control_codes_and_malformed_bytes_are_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
