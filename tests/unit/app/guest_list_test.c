
#include "client/app/host_controls.h"
#include "client/platform/sdl/server_output.h"
#include <jansson.h>

#include "tests/support/check.h"

#define JSON(...) #__VA_ARGS__

static void read_text(GuestList *list, const char *text)
{
    json_t *status = json_loads(text, 0, NULL);
    assert_non_null(status);
    guest_list_read(list, status);
    json_decref(status);
}

TEST(spectators_are_guests_but_bots_and_the_host_are_not)
{
    GuestList list = {.host_name = "Fox"};
    read_text(&list, JSON({
        "players" : [ {"name" : "Wren", "bot" : true}, {"name" : "Ann", "bot" : false} ],
        "spectators" : [ {"name" : "Fox"}, {"name" : "Bo"} ]
    }));
    assert_int_equal(list.count, 2);
    assert_string_equal(list.guests[0].name, "Ann");
    assert_false(list.guests[0].spectates);
    assert_string_equal(list.guests[1].name, "Bo");
    assert_true(list.guests[1].spectates);
}

TEST(a_host_whose_name_a_bot_had_is_no_guest)
{
    GuestList list = {.host_name = "Wren"};
    read_text(&list, JSON({"players" : [ {"name" : "Wren", "bot" : true}, {"name" : "Wren 2"} ]}));
    assert_int_equal(list.count, 0);
    read_text(&list, JSON({"players" : [ {"name" : "Wren"}, {"name" : "Wren 2"} ]}));
    assert_int_equal(list.count, 1);
    assert_string_equal(list.guests[0].name, "Wren");
}

TEST(nobody_is_taken_for_a_host_who_is_reconnecting)
{
    GuestList list = {.host_name = "Fox"};
    read_text(&list, JSON({"spectators" : [ {"name" : "Fox"}, {"name" : "Bo"} ]}));
    read_text(&list, JSON({"spectators" : [ {"name" : "Bo"} ]}));
    assert_int_equal(list.count, 1);
}

TEST(a_guest_whose_seat_is_held_is_not_connected)
{
    GuestList list = {.host_name = "Fox"};
    read_text(&list, JSON({
        "players" : [ {"name" : "Fox"}, {"name" : "Ann", "away" : true} ],
        "spectators" : [ {"name" : "Bo"} ]
    }));
    assert_int_equal(list.count, 2);
    assert_int_equal(list.connected, 1);
}

TEST(a_crowd_too_big_to_list_is_still_counted)
{
    json_t *crowd = json_array();
    for (int i = 0; i < 1024; i++) {
        json_array_append_new(crowd, json_pack("{s:o}", "name", json_sprintf("P%d", i)));
    }
    json_t *status = json_pack("{s:o}", "players", crowd);
    GuestList list = {.host_name = "P1000"};
    guest_list_read(&list, status);
    json_decref(status);
    assert_int_equal(list.count, 1023);
    assert_string_equal(list.guests[GUESTS_LISTED_MAX - 1].name, "P127");
}

TEST(nobody_changes_row_while_the_list_is_on_screen)
{
    GuestList now = {.host_name = "Fox", .host_found = true};
    GuestList shown = {0};
    read_text(&now, JSON({"players" : [ {"name" : "Ann"}, {"name" : "Bo"} ]}));
    guest_list_follow(&shown, &now);
    read_text(&now, JSON({"players" : [ {"name" : "Cy"}, {"name" : "Bo"} ]}));
    guest_list_follow(&shown, &now);
    assert_int_equal(shown.count, 3);
    assert_true(shown.guests[0].has_left && !shown.guests[1].has_left);
    assert_string_equal(shown.guests[1].name, "Bo");
    assert_string_equal(shown.guests[2].name, "Cy");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spectators_are_guests_but_bots_and_the_host_are_not),
        cmocka_unit_test(a_host_whose_name_a_bot_had_is_no_guest),
        cmocka_unit_test(nobody_is_taken_for_a_host_who_is_reconnecting),
        cmocka_unit_test(a_guest_whose_seat_is_held_is_not_connected),
        cmocka_unit_test(a_crowd_too_big_to_list_is_still_counted),
        cmocka_unit_test(nobody_changes_row_while_the_list_is_on_screen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
