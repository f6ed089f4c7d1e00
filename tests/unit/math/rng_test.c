#include "shared/math/rng.h"

#include "tests/support/check.h"

TEST(it_gives_the_published_splitmix64_sequence)
{
    Rng rng = rng_make(1234567);
    assert_true(rng_next(&rng) == 6457827717110365317u);
    assert_true(rng_next(&rng) == 3203168211198807973u);
    assert_true(rng_next(&rng) == 9817491932198370423u);
}

TEST(draws_are_even_and_stay_in_range)
{
    Rng rng = rng_make(0);
    int faces[6] = {0};
    int lucky = 0;
    double sum = 0;
    for (int i = 0; i < 60000; i++) {
        int face = rng_below(&rng, 6);
        assert_in_range(face, 0, 5);
        faces[face]++;
        lucky += rng_chance(&rng, 0.25F);
        float number = rng_range(&rng, -1, 3);
        assert_near(number, 1, 2);
        sum += number;
    }
    for (int face = 0; face < 6; face++) {
        assert_near(faces[face], 10000, 400);
    }
    assert_near(lucky, 15000, 450);
    assert_near(sum / 60000, 1, 0.02);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_gives_the_published_splitmix64_sequence),
        cmocka_unit_test(draws_are_even_and_stay_in_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
