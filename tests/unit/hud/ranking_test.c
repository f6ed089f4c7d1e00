#include "client/hud/ranking.h"

#include "tests/support/check.h"
#include "tests/support/studio.h"

static Studio *with_scores(const int *scores, int count)
{
    Studio *studio = studio_create(MODE_DEATHMATCH);
    for (int seat = 0; seat < count; seat++) {
        studio->standings[seat] = (Standing){.taken = true, .score = scores[seat]};
    }
    return studio;
}

TEST(equal_scores_share_a_place)
{
    static const Rank expected[] = {{3, 1}, {0, 2}, {2, 2}, {1, 4}};
    Studio *studio = with_scores((int[]){5, -1, 5, 9}, 4);
    Ranking ranking = ranking_make(&studio->view, 10);
    assert_int_equal(ranking.count, 4);
    assert_int_equal(ranking.left_out, 0);
    assert_memory_equal(ranking.rows, expected, sizeof expected);
    studio_destroy(studio);
}

TEST(the_viewer_is_never_left_out)
{
    static const Rank expected[] = {{4, 1}, {3, 2}, {0, 5}};
    Studio *studio = with_scores((int[]){0, 1, 2, 3, 4}, 5);
    Ranking ranking = ranking_make(&studio->view, 3);
    assert_int_equal(ranking.left_out, 2);
    assert_memory_equal(ranking.rows, expected, sizeof expected);
    studio_destroy(studio);
}

TEST(awards_go_to_the_best_and_only_for_something_done)
{
    Studio *studio = with_scores((int[]){0, 0, 0}, 3);
    Award awards[AWARDS_MAX];
    assert_int_equal(ranking_awards(&studio->view, awards), 0);
    studio->standings[1].backstabs = 2;
    studio->standings[2].backstabs = 3;
    studio->standings[9].backstabs = 8; /* A seat that nobody holds. */
    assert_int_equal(ranking_awards(&studio->view, awards), 1);
    assert_string_equal(awards[0].title, "Assassin");
    assert_int_equal(awards[0].seat, 2);
    studio_destroy(studio);
}

TEST(tied_awards_are_shared_out)
{
    Studio *studio = with_scores((int[]){0, 0}, 2);
    Award awards[AWARDS_MAX];
    for (int seat = 0; seat < 2; seat++) {
        studio->standings[seat].revives = studio->standings[seat].kills = 1;
    }
    assert_int_equal(ranking_awards(&studio->view, awards), 2);
    assert_int_not_equal(awards[0].seat, awards[1].seat);
    studio_destroy(studio);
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
