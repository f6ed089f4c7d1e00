#include "client/hud/ranking.h"

#include "tests/support/check.h"
#include "tests/support/fake_view.h"

static FakeView *with_scores(const int *scores, int count)
{
    FakeView *fake = fake_view_create(MODE_DEATHMATCH);
    for (int seat = 0; seat < count; seat++) {
        fake->player_infos[seat] = (PlayerInfo){.taken = true, .score = scores[seat]};
    }
    return fake;
}

TEST(equal_scores_share_a_place)
{
    static const Rank expected[] = {{3, 1}, {0, 2}, {2, 2}, {1, 4}};
    FakeView *fake = with_scores((int[]){5, -1, 5, 9}, 4);
    Ranking ranking = ranking_make(&fake->view, 10);
    assert_int_equal(ranking.count, 4);
    assert_int_equal(ranking.left_out, 0);
    assert_memory_equal(ranking.rows, expected, sizeof expected);
    fake_view_destroy(fake);
}

TEST(the_viewer_is_never_left_out)
{
    static const Rank expected[] = {{4, 1}, {3, 2}, {0, 5}};
    FakeView *fake = with_scores((int[]){0, 1, 2, 3, 4}, 5);
    Ranking ranking = ranking_make(&fake->view, 3);
    assert_int_equal(ranking.left_out, 2);
    assert_memory_equal(ranking.rows, expected, sizeof expected);
    fake_view_destroy(fake);
}

TEST(awards_go_to_the_best_and_only_for_something_done)
{
    FakeView *fake = with_scores((int[]){0, 0, 0}, 3);
    Award awards[AWARDS_MAX];
    assert_int_equal(ranking_awards(&fake->view, awards), 0);
    fake->player_infos[1].backstabs = 2;
    fake->player_infos[2].backstabs = 3;
    fake->player_infos[9].backstabs = 8; /* A seat that nobody holds. */
    assert_int_equal(ranking_awards(&fake->view, awards), 1);
    assert_string_equal(awards[0].title, "Assassin");
    assert_int_equal(awards[0].seat, 2);
    fake_view_destroy(fake);
}

TEST(tied_awards_are_shared_out)
{
    FakeView *fake = with_scores((int[]){0, 0}, 2);
    Award awards[AWARDS_MAX];
    for (int seat = 0; seat < 2; seat++) {
        fake->player_infos[seat].revives = fake->player_infos[seat].kills = 1;
    }
    assert_int_equal(ranking_awards(&fake->view, awards), 2);
    assert_int_not_equal(awards[0].seat, awards[1].seat);
    fake_view_destroy(fake);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_scores_share_a_place),
        cmocka_unit_test(the_viewer_is_never_left_out),
        cmocka_unit_test(awards_go_to_the_best_and_only_for_something_done),
        cmocka_unit_test(tied_awards_are_shared_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
