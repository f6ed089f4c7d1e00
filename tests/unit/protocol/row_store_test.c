#include "protocol/snapshot/row_store.h"

#include "protocol/snapshot/snapshot.h"
#include "tests/support/check.h"

TEST(a_retired_row_is_used_again_once_no_client_can_hold_it)
{
    RowStore store = {.width = 3};
    Tick now = UINT32_MAX - 5;
    RowNumber first = row_store_take(&store, now);
    row_store_retire(&store, first, now);
    assert_int_not_equal(row_store_take(&store, now + SNAPSHOT_BASE_AGE_LIMIT - 1), first);
    assert_int_equal(row_store_take(&store, now + SNAPSHOT_BASE_AGE_LIMIT), first);
    row_store_release(&store);
}

TEST(it_holds_one_row_for_each_recent_change_and_no_more)
{
    enum { MOVERS = 7 };
    RowStore store = {.width = 3};
    RowNumber rows[MOVERS];
    for (Tick tick = 0; tick < 1000; tick++) {
        for (int i = 0; i < MOVERS; i++) {
            if (tick > 0) {
                assert_int_equal(row_store_at(&store, rows[i])->fields[2], tick - 1);
                row_store_retire(&store, rows[i], tick);
            }
            rows[i] = row_store_take(&store, tick);
            row_store_at(&store, rows[i])->fields[2] = (int32_t)tick;
        }
    }
    assert_int_equal(store.count, MOVERS * (SNAPSHOT_BASE_AGE_LIMIT + 1));
    row_store_release(&store);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_retired_row_is_used_again_once_no_client_can_hold_it),
        cmocka_unit_test(it_holds_one_row_for_each_recent_change_and_no_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
