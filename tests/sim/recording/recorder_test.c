#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <uv.h>

#include "protocol/recording/reader.h"
#include "shared/platform/file_source.h"
#include "shared/platform/log.h"
#include "tests/sim/recording/studio/studio.h"
#include "tests/support/check.h"
#include "tests/support/match_change.h"

enum {
    POLL_MS = 20,
    POLLS_MAX = 3000, /* Only a broken recorder takes them all. */
};

static RecordingSummary check(const Studio *studio)
{
    RecordingSummary summary;
    Error error;
    assert_true(recording_check(file_source_open(studio->path, &error), &summary, &error));
    return summary;
}

static void count_line(void *context, const char *line, size_t length)
{
    (void)length;
    assert_non_null(strstr(line, "Recording stopped"));
    ++*(int *)context;
}

TEST(every_frame_reads_back_across_key_frames_maps_and_a_wrapping_tick)
{
    Tick first_tick = (UINT64_C(1) << 32) - 300;
    Studio *studio = studio_create(first_tick);
    Error error;
    studio_play(studio, 700);
    assert_true(change_map_now(studio->match, (RoundSetup){.map = "random:40"}));
    studio_play(studio, 100);
    studio_stop_recording(studio);
    assert_int_equal(check(studio).first_tick, first_tick + 1);
    assert_int_equal(check(studio).ticks, 800);
    assert_false(check(studio).truncated);

    RecordingReader *reader = recording_reader_open(file_source_open(studio->path, &error), &error);
    RecordedTick tick;
    for (int i = 0; i < 800; i++) {
        const Frame *truth = &studio->truths[i].frame;
        assert_true(recording_reader_next(reader, &tick));
        assert_int_equal(tick.map_index, i >= 700);
        assert_int_equal(tick.entities->tick, truth->tick);
        assert_int_equal(tick.entities->count, truth->count);
        assert_memory_equal(tick.entities->fields, truth->fields,
                            sizeof(int32_t) * FIELD_COUNT * truth->count);
    }
    assert_false(recording_reader_next(reader, &tick));
    recording_reader_close(reader);
    studio_destroy(studio);
}

TEST(an_existing_file_is_left_alone)
{
    Studio *studio = studio_create(0);
    studio_play(studio, 10);
    studio_stop_recording(studio);
    Error error;
    assert_null(recorder_open(studio->path, &error));
    assert_non_null(strstr(error.text, "never overwrites"));
    assert_int_equal(check(studio).ticks, 10);
    studio_destroy(studio);
}

TEST(a_server_that_fails_to_start_leaves_no_file_in_its_own_way)
{
    Studio *studio = studio_create(0);
    studio_stop_recording(studio);
    remove(studio->path);
    Error error;
    recorder_close(recorder_open(studio->path, &error));
    assert_false(file_exists(studio->path));
    studio_destroy(studio);
}

TEST(a_match_that_stands_still_reaches_the_disk_without_being_closed)
{
    Studio *studio = studio_create(0);
    studio_play(studio, 90);
    for (int i = 0; i < POLLS_MAX && check(studio).ticks < 90; i++) {
        uv_sleep(POLL_MS);
    }
    assert_int_equal(check(studio).ticks, 90);
    assert_true(check(studio).truncated);
    studio_destroy(studio);
}

TEST(a_full_disk_stops_the_recording_and_not_the_match)
{
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    int lines = 0;
    log_set_sink(count_line, &lines);
    Studio *studio = studio_create(0);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){10000, usual.rlim_max});
    studio_play(studio, 900);
    /* The writer's failure is logged by whatever the match records next. */
    for (int i = 0; i < POLLS_MAX && lines == 0; i++) {
        recorder_on_chat(studio->recorder, &(ChatLine){.scope = CHAT_SERVER, .text = "Anyone?"});
        uv_sleep(POLL_MS);
    }
    setrlimit(RLIMIT_FSIZE, &usual);
    studio_play(studio, 100);
    studio_stop_recording(studio);
    log_set_sink(NULL, NULL);
    assert_int_equal(studio->ticks, 1000);
    assert_int_equal(lines, 1);
    assert_in_range(check(studio).ticks, 1, 899);
    assert_true(check(studio).truncated);
    studio_destroy(studio);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_frame_reads_back_across_key_frames_maps_and_a_wrapping_tick),
        cmocka_unit_test(an_existing_file_is_left_alone),
        cmocka_unit_test(a_server_that_fails_to_start_leaves_no_file_in_its_own_way),
        cmocka_unit_test(a_match_that_stands_still_reaches_the_disk_without_being_closed),
        cmocka_unit_test(a_full_disk_stops_the_recording_and_not_the_match),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
