/* Moderation and admin from afar, as players and strangers meet them. */
#include "tests/sim/net/rig/rig_puppet.h"

static int commands_run;
static uint64_t last_caller;

static bool note_command(void *context, const AdminCaller *caller, const char *line)
{
    (void)context;
    assert_string_equal(line, "say a b");
    commands_run++;
    last_caller = caller->id;
    return true;
}

static Rig *create_rig(void)
{
    MatchOptions options = rig_options("empty:20");
    options.admin_password = "key";
    options.hooks.on_admin_command = note_command;
    options.spectator_delay_ticks = SECONDS(1);
    commands_run = 0;
    return rig_create(&options);
}

static const AdminLink *log_in(Rig *rig, const Guest *guest, const char *password)
{
    session_log_in(guest->session, password);
    rig_run(rig, 10);
    return session_admin(guest->session);
}

static bool has_heard(const Guest *guest, const char *text)
{
    bool heard = false;
    for (ChatLine line; session_take_chat(guest->session, &line);) {
        heard |= strstr(line.text, text) != NULL;
    }
    return heard;
}

static int id_of(const Rig *rig, const char *name)
{
    return match_find_player(rig->match, name)->id;
}

TEST(an_admin_runs_one_line_and_gets_its_answer_until_the_password_changes)
{
    Rig *rig = create_rig();
    Guest *ann = rig_join(rig, "Ann", PERFECT_LINK);
    assert_false(session_command(ann->session, "say a b"));
    assert_int_equal(log_in(rig, ann, "key")->phase, ADMIN_LOGGED_IN);
    assert_true(session_command(ann->session, "say a\nb"));
    rig_run(rig, 5);
    assert_int_equal(commands_run, 1);
    match_answer_admin(rig->match, last_caller, "sa", 2, false);
    match_answer_admin(rig->match, last_caller, "id", 2, true);
    rig_run(rig, 5);
    assert_string_equal(session_take_reply(ann->session), "said");

    match_set_admin_password(rig->match, "other");
    assert_true(session_command(ann->session, "say a b"));
    rig_run(rig, 5);
    assert_int_equal(commands_run, 1);
    assert_int_equal(session_admin(ann->session)->phase, ADMIN_REFUSED);
    rig_destroy(rig);
}

TEST(after_five_wrong_guesses_even_the_right_one_must_wait)
{
    Rig *rig = create_rig();
    Guest *ann = rig_join(rig, "Ann", PERFECT_LINK);
    for (int i = 0; i < 5; i++) {
        assert_int_equal(log_in(rig, ann, "guess")->refusal, REFUSAL_PASSWORD_WRONG);
    }
    assert_int_equal(log_in(rig, ann, "key")->refusal, REFUSAL_TOO_MANY_GUESSES);
    rig_run(rig, SECONDS(3));
    assert_int_equal(log_in(rig, ann, "key")->phase, ADMIN_LOGGED_IN);
    rig_destroy(rig);
}

TEST(a_record_under_the_keys_of_an_unfinished_login_runs_nothing)
{
    Rig *rig = create_rig();
    Puppet *puppet = rig_join_puppet(rig);
    Handshake handshake;
    const HandshakeMessage opening = handshake_begin(&handshake, ROLE_CLIENT, "guess");
    puppet_send(puppet, &(Message){.kind = MESSAGE_ADMIN_LOGIN,
                                   .bytes = {opening.bytes, (int)opening.size}});
    uint8_t record[MESSAGE_BYTES_MAX];
    const size_t size =
        record_seal(&handshake.records, CHANNEL_RELIABLE, (const uint8_t *)"say a b", 7, record);
    puppet_send(puppet, &(Message){.kind = MESSAGE_ADMIN_RECORD, .bytes = {record, (int)size}});
    rig_run_with(rig, puppet, 10);
    assert_int_equal(puppet->heard[MESSAGE_ADMIN_STEP], 1);
    assert_int_equal(puppet->heard[MESSAGE_ADMIN_REFUSAL], 1);
    assert_int_equal(commands_run, 0);
    rig_destroy_puppet(rig, puppet);
    rig_destroy(rig);
}

TEST(a_mute_hides_chat_and_outlasts_leaving)
{
    Rig *rig = create_rig();
    Guest *ann = rig_join(rig, "Ann", PERFECT_LINK);
    Guest *bob = rig_add_guest_at(rig, 0x0A090909, (SessionOptions){.name = "Bob"});
    rig_await(rig, bob, SESSION_PLAYING, SECONDS(5));
    Error error;
    assert_true(match_mute(rig->match, id_of(rig, "Bob"), true, "too loud", &error));
    rig_run(rig, 5);
    assert_true(has_heard(bob, "too loud"));
    session_leave(bob->session, rig->now_ns);
    rig_run(rig, 10);
    bob = rig_add_guest_at(rig, 0x0A090909, (SessionOptions){.name = "Bob"});
    rig_await(rig, bob, SESSION_PLAYING, SECONDS(5));
    session_say(bob->session, "hello", false);
    rig_run(rig, 5);
    assert_false(has_heard(ann, "hello"));
    assert_true(match_mute(rig->match, id_of(rig, "Bob"), false, "", &error));
    session_say(bob->session, "hello", false);
    rig_run(rig, 5);
    assert_true(has_heard(ann, "hello"));
    rig_destroy(rig);
}

TEST(one_who_is_made_a_spectator_sees_the_match_as_late_as_any_other)
{
    Rig *rig = create_rig();
    Guest *ann = rig_join(rig, "Ann", PERFECT_LINK);
    rig_join(rig, "Bob", PERFECT_LINK);
    Error error;
    assert_true(match_make_spectator(rig->match, id_of(rig, "Ann"), &error));
    rig_run(rig, SECONDS(3));
    assert_int_equal(session_status(ann->session)->phase, SESSION_PLAYING);
    assert_int_equal(ann->view->seat, SEAT_NONE);
    assert_int_equal(session_status(ann->session)->spectator_delay.late_s, 1);
    assert_true(world_tick(match_world(rig->match)) - session_stats(ann->session).newest_tick < 5);
    assert_int_equal(match_counters(rig->match).spectators, 1);
    rig_destroy(rig);
}

TEST(the_password_can_change_in_the_middle_of_a_handshake)
{
    for (int ticks = 0; ticks < 12; ticks++) {
        MatchOptions options = rig_options("empty:20");
        options.password = "old";
        Rig *rig = rig_create(&options);
        rig_add_guest(rig, (SessionOptions){.password = "old"}, LINK_OF_PING_MS(40));
        rig_run(rig, ticks);
        Error error;
        options.password = "new";
        assert_true(match_set_terms(rig->match, &options, &error));
        Guest *bob = rig_add_guest(rig, (SessionOptions){.password = "new"}, PERFECT_LINK);
        rig_await(rig, bob, SESSION_PLAYING, SECONDS(5));
        rig_destroy(rig);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_admin_runs_one_line_and_gets_its_answer_until_the_password_changes),
        cmocka_unit_test(after_five_wrong_guesses_even_the_right_one_must_wait),
        cmocka_unit_test(a_record_under_the_keys_of_an_unfinished_login_runs_nothing),
        cmocka_unit_test(a_mute_hides_chat_and_outlasts_leaving),
        cmocka_unit_test(one_who_is_made_a_spectator_sees_the_match_as_late_as_any_other),
        cmocka_unit_test(the_password_can_change_in_the_middle_of_a_handshake),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
