/* A door is predicted: opening one and walking through brings no correction. */
#include "tests/sim/net/rig/rig.h"

TEST(at_150_ms_each_way_a_player_is_not_corrected_by_20_cm)
{
    for (int sneaks = 0; sneaks <= 1; sneaks++) {
        MatchOptions options = rig_options("empty:32");
        Rig *rig = rig_create(&options);
        Guest *guest = rig_join(rig, "Ada", (Faults){.latency_ms = 150, .jitter_ms = 5});
        rig_walk_to(rig, guest, vec2(12, 16.5F));
        rig_spawn(rig, KIND_DOOR, vec2(15.5F, 16.5F));
        rig_run(rig, SECONDS(3));
        const double before_m = session_stats(guest->session).prediction_error_total_m;
        input_set_aim(&guest->input, 0);
        for (int tick = 0; tick < SECONDS(4) && pawn_position(&guest->view->own.pawn).x < 18;
             tick++) {
            const Vec2 at = pawn_position(&guest->view->own.pawn);
            input_set_move(&guest->input, vec2_direction(at, vec2(20, 16.5F)));
            guest->input.buttons =
                (uint16_t)((sneaks ? BUTTON_SNEAK : 0) | (at.x > 14 ? BUTTON_USE : 0));
            rig_run(rig, 1);
        }
        guest->input = (Input){0};
        rig_run(rig, SECONDS(1));
        assert_true(rig_position(rig, guest).x > 17);
        /* All of the errors together, so no one of them is larger. */
        const double error_m = session_stats(guest->session).prediction_error_total_m - before_m;
        print_message("corrected by %.3f m in all\n", error_m);
        assert_true(error_m < 0.2);
        rig_destroy(rig);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(at_150_ms_each_way_a_player_is_not_corrected_by_20_cm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
