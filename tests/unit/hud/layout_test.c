#include "client/hud/layout.h"

#include "client/hud/hud.h"
#include "shared/base/memory.h"
#include "tests/support/check.h"

static const Vec2 screens[] = {{1280, 720}, {1280, 960}, {1720, 720}, {1280, 2275}};

static Box box_of(Rect rect)
{
    return (Box){{rect.x, rect.y}, {rect.x + rect.width, rect.y + rect.height}};
}

static void assert_apart_and_on_screen(const Rect *rects, int count, Vec2 screen)
{
    for (int i = 0; i < count; i++) {
        Box box = box_of(rects[i]);
        assert_true(box.min.x >= 0 && box.min.y >= 0 && box.max.x <= screen.x &&
                    box.max.y <= screen.y);
        for (int other = 0; other < i; other++) {
            if (box_overlaps(box, box_of(rects[other]))) {
                fail_msg("%d overlaps %d at %g by %g", i, other, screen.x, screen.y);
            }
        }
    }
}

enum { WEAPONS_MOST = 15 };

TEST(nothing_overlaps_in_play)
{
    for (int i = 0; i < COUNT_OF(screens); i++) {
        for (int weapons = 4; weapons <= WEAPONS_MOST; weapons++) {
            Layout at = layout_make_for_weapons(screens[i], false, weapons);
            Rect shown[] = {at.clock,     at.minimap,   at.wind,   at.feed,
                            at.net_graph, at.side_view, at.lesson, at.banner,
                            at.health,    at.weapons,   at.chat,   at.hint};
            assert_apart_and_on_screen(shown, COUNT_OF(shown), screens[i]);
        }
    }
}

TEST(a_weapon_s_slot_is_as_wide_among_many_as_among_four)
{
    Layout four = layout_make_for_weapons(screens[0], false, 4);
    for (int weapons = 5; weapons <= WEAPONS_MOST; weapons++) {
        Layout layout = layout_make_for_weapons(screens[0], false, weapons);
        Rect slots[WEAPONS_MOST];
        for (int i = 0; i < weapons; i++) {
            slots[i] = layout_weapon_slot(&layout, i);
            assert_near(slots[i].width, layout_weapon_slot(&four, 0).width, 0.01);
            assert_true(rect_contains(layout.weapons, rect_centre(slots[i])));
        }
        assert_apart_and_on_screen(slots, weapons, screens[0]);
    }
}

TEST(nothing_overlaps_in_the_results)
{
    for (int i = 0; i < COUNT_OF(screens); i++) {
        Layout at = layout_make(screens[i], false);
        Rect shown[] = {at.results_title, at.results_table, at.awards,
                        at.ballot_title,  at.ballot[0],     at.ballot[1],
                        at.ballot[2],     at.chat,          at.chat_entry};
        assert_apart_and_on_screen(shown, COUNT_OF(shown), screens[i]);
    }
}

TEST(a_click_votes_for_the_card_under_it)
{
    Layout layout = layout_make(screens[0], false);
    for (int choice = 0; choice < BALLOT_CHOICES; choice++) {
        assert_int_equal(layout_ballot_choice_at(&layout, rect_centre(layout.ballot[choice])),
                         choice);
    }
    assert_int_equal(layout_ballot_choice_at(&layout, vec2(640, 360)), HUD_VOTE_NONE);
}

TEST(on_a_phone_what_stays_on_screen_is_apart_and_large_enough_to_touch)
{
    static const Vec2 phones[] = {{360, 640}, {640, 360}, {844, 390}, {390, 844}, {1024, 768}};
    for (int i = 0; i < COUNT_OF(phones); i++) {
        const Layout at = layout_make(phones[i], true);
        const Rect targets[] = {at.menu_button,
                                at.chat_button,
                                at.scores_button,
                                at.ping_button,
                                layout_weapon_slot(&at, WEAPON_SWORD),
                                layout_weapon_slot(&at, WEAPON_GRENADE),
                                layout_weapon_slot(&at, WEAPON_DECOY),
                                at.clock,
                                at.minimap,
                                at.hint};
        assert_apart_and_on_screen(targets, COUNT_OF(targets), phones[i]);
        for (int k = 0; k < COUNT_OF(targets); k++) {
            assert_true(targets[k].width >= 44 && targets[k].height >= 44);
        }
        const Rect panels[] = {at.clock,   at.minimap, at.wind, at.health,
                               at.weapons, at.chat,    at.feed};
        assert_apart_and_on_screen(panels, COUNT_OF(panels), phones[i]);
        const Rect results[] = {at.menu_button, at.chat_button, at.results_title, at.results_table,
                                at.awards,      at.ballot[0],   at.ballot[1],     at.ballot[2]};
        assert_apart_and_on_screen(results, COUNT_OF(results), phones[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_overlaps_in_play),
        cmocka_unit_test(a_weapon_s_slot_is_as_wide_among_many_as_among_four),
        cmocka_unit_test(nothing_overlaps_in_the_results),
        cmocka_unit_test(a_click_votes_for_the_card_under_it),
        cmocka_unit_test(on_a_phone_what_stays_on_screen_is_apart_and_large_enough_to_touch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
