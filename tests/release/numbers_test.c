/* The released numbers on the wire and in recordings, and the released messages that the visit has
 * none of. Add to these lists, and never reorder them. The bytes were worked out from
 * docs/protocol.md by a separate program, with the reference implementation of Argon2. */
#include <sodium.h>
#include <string.h>

#include "protocol/messages/message.h"
#include "protocol/messages/refusal.h"
#include "protocol/recording/block.h"
#include "protocol/recording/tick_parts.h"
#include "protocol/snapshot/own_row.h"
#include "shared/base/memory.h"
#include "tests/support/check.h"

#define LIST(...) (const int[]){__VA_ARGS__}, COUNT_OF(((const int[]){__VA_ARGS__}))

static void assert_count_from_zero(const int *numbers, int count)
{
    for (int i = 0; i < count; i++) {
        assert_int_equal(numbers[i], i);
    }
}

static void assert_are_bits_from_lowest(const int *flags, int count)
{
    for (int i = 0; i < count; i++) {
        assert_int_equal(flags[i], 1 << i);
    }
}

TEST(the_protocols_numbers_stand)
{
    assert_count_from_zero(LIST(
        MESSAGE_HELLO, MESSAGE_PROOF, MESSAGE_READY, MESSAGE_SAY, MESSAGE_PING, MESSAGE_SWITCH_TEAM,
        MESSAGE_VOTE, MESSAGE_CHALLENGE, MESSAGE_WELCOME, MESSAGE_ENTITY_SCHEMA, MESSAGE_OWN_SCHEMA,
        MESSAGE_TUNING, MESSAGE_MAP_OFFER, MESSAGE_MAP_PIECE, MESSAGE_ROUND, MESSAGE_PLAYER_INFO,
        MESSAGE_EVENT, MESSAGE_CHAT, MESSAGE_BALLOT, MESSAGE_PAUSE, MESSAGE_STILL));
    assert_count_from_zero(
        LIST(REFUSAL_TIMEOUT, REFUSAL_LEFT, REFUSAL_FULL, REFUSAL_CLIENT_TOO_OLD,
             REFUSAL_SERVER_TOO_OLD, REFUSAL_PASSWORD_NEEDED, REFUSAL_PASSWORD_WRONG,
             REFUSAL_TOO_MANY_GUESSES, REFUSAL_NO_SPECTATORS, REFUSAL_BANNED, REFUSAL_KICKED,
             REFUSAL_SHUTDOWN, REFUSAL_REPLACED, REFUSAL_BAD_MESSAGE, REFUSAL_FLOODING,
             REFUSAL_TOO_SLOW, REFUSAL_BAD_MAP, REFUSAL_ADDRESS_FULL));
    assert_count_from_zero(LIST(CHAT_ALL, CHAT_TEAM, CHAT_SERVER));
    assert_count_from_zero(
        LIST(PREDICT_SAME, PREDICT_MOTION, PREDICT_ANGLE, PREDICT_COUNTDOWN, PREDICT_STAMP));
    assert_count_from_zero(LIST(FIELD_KIND, FIELD_FLAGS, FIELD_X, FIELD_Y, FIELD_STEP_X,
                                FIELD_STEP_Y, FIELD_FACING, FIELD_HEALTH, FIELD_ACTION, FIELD_STATE,
                                FIELD_SUSPICION, FIELD_SUBJECT, FIELD_FOCUS_X, FIELD_FOCUS_Y,
                                FIELD_PROGRESS, FIELD_Z, FIELD_LAUNCH_VX, FIELD_LAUNCH_VY,
                                FIELD_LAUNCH_VZ, FIELD_LAUNCH_TICK, FIELD_OWNER, FIELD_TEAM,
                                FIELD_FOV, FIELD_RANGE, FIELD_WIDTH, FIELD_HEIGHT));
    assert_count_from_zero(LIST(OWN_BODY, OWN_RESPAWN, OWN_OBJECTIVE, OWN_X, OWN_Y, OWN_PUSH_X,
                                OWN_PUSH_Y, OWN_FLAGS, OWN_WEAPONS));
    assert_count_from_zero(
        LIST(OWN_WEAPON_COOLDOWN, OWN_WEAPON_SPENT, OWN_WEAPON_LOCKED, OWN_WEAPON_FIELDS));
    assert_count_from_zero(LIST(BLOCK_MAP, BLOCK_KEY_TICKS, BLOCK_TICKS, BLOCK_END));
    assert_count_from_zero(LIST(PART_MESSAGES, PART_ENTITIES, PART_PLAYERS));
}

TEST(the_games_numbers_stand)
{
    assert_count_from_zero(LIST(KIND_NONE, KIND_PLAYER, KIND_DUMMY, KIND_MARKER, KIND_GUARD,
                                KIND_TROLL, KIND_CROW, KIND_TURRET, KIND_BOLT, KIND_GRENADE,
                                KIND_BALL, KIND_CRATE, KIND_BARREL, KIND_ATTRACTOR, KIND_TREASURE,
                                KIND_LANDING, KIND_PING));
    assert_count_from_zero(LIST(EVENT_SHOT, EVENT_SWING, EVENT_THROW, EVENT_BOUNCE, EVENT_IMPACT,
                                EVENT_HIT, EVENT_BLAST, EVENT_NOISE, EVENT_CALL, EVENT_SUSPECTED,
                                EVENT_SPOTTED, EVENT_DEATH, EVENT_SPAWN, EVENT_REVIVE, EVENT_PICKUP,
                                EVENT_DROP, EVENT_DELIVERY, EVENT_ROUND_START, EVENT_ROUND_END,
                                EVENT_OBJECTIVE, EVENT_ALARM));
    assert_count_from_zero(LIST(MODE_HEIST, MODE_DEATHMATCH, MODE_TEAMS, MODE_RANGE));
    assert_count_from_zero(LIST(WEAPON_BLASTER, WEAPON_SWORD, WEAPON_GRENADE, WEAPON_DECOY));
    assert_count_from_zero(LIST(MAP_SPAWN, MAP_TREASURE, MAP_EXIT, MAP_BUSH, MAP_ENTITY, MAP_SQUAD,
                                MAP_SIGN, MAP_STATION, MAP_EXHIBIT));
    assert_count_from_zero(LIST(TILE_FLOOR, TILE_LOW_WALL, TILE_WALL));
    assert_count_from_zero(LIST(TEAM_NONE, TEAM_BLUE, TEAM_ORANGE));
    assert_count_from_zero(LIST(PHASE_WAITING, PHASE_WARMUP, PHASE_PLAY, PHASE_RESULTS));
    assert_count_from_zero(LIST(OUTCOME_NONE, OUTCOME_WON, OUTCOME_LOST, OUTCOME_DRAWN));
    assert_count_from_zero(LIST(AWARENESS_IDLE, AWARENESS_PATROL, AWARENESS_SUSPICIOUS,
                                AWARENESS_CHASE, AWARENESS_SEARCH, AWARENESS_RETURN));
    assert_are_bits_from_lowest(LIST(ENTITY_DOWNED, ENTITY_SNEAKING, ENTITY_PROTECTED,
                                     ENTITY_CARRYING, ENTITY_AIMING, ENTITY_HAS_FOCUS,
                                     ENTITY_FALLING, ENTITY_LIT, ENTITY_IN_SQUAD, ENTITY_LEADER,
                                     ENTITY_HOSTILE));
    assert_are_bits_from_lowest(LIST(PAWN_CARRYING, PAWN_DOWNED, PAWN_UNARMED));
    assert_are_bits_from_lowest(LIST(BUTTON_SNEAK, BUTTON_WEAPON(WEAPON_BLASTER)));
    assert_int_equal(TICK_HZ, 60);
}

/* A later body may be longer, but starts the same. So the length, which is second, is left out. */
static void assert_starts_as(Message message, const char *hex)
{
    uint8_t released[MESSAGE_BYTES_MAX];
    size_t size = 0;
    assert_int_equal(sodium_hex2bin(released, sizeof released, hex, strlen(hex), NULL, &size, NULL),
                     0);
    uint8_t bytes[MESSAGE_BYTES_MAX];
    BitWriter writer = bit_writer(bytes, sizeof bytes);
    message_write(&writer, &message);
    assert_true(bits_written_bytes(&writer) >= size && bytes[0] == released[0]);
    assert_true(memcmp(bytes + 2, released + 2, size - 2) == 0);

    BitReader reader = bit_reader(released, size);
    Message read;
    assert_true(message_read(&reader, &read) && read.kind == message.kind);
}

TEST(a_password_is_proved_as_released)
{
    Challenge challenge;
    for (int i = 0; i < PASSWORD_SALT_BYTES; i++) {
        challenge.salt[i] = (uint8_t)i;
        challenge.nonce[i] = (uint8_t)(PASSWORD_SALT_BYTES + i);
    }
    assert_starts_as((Message){.kind = MESSAGE_CHALLENGE, .challenge = challenge},
                     "0f41000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f");
    PasswordKey key = password_derive("correct horse", challenge.salt);
    assert_starts_as((Message){.kind = MESSAGE_PROOF, .proof = password_prove(&key, &challenge)},
                     "0341e0ca36ba9773afc4b7db41ecb44dd08f95a8a6653f8ea07497b8d2bfbbd2f4cb");
}

TEST(the_other_messages_have_their_released_bytes)
{
    assert_starts_as((Message){.kind = MESSAGE_SAY, .chat = {.scope = CHAT_TEAM, .text = "hi"}},
                     "07072b6869");
    assert_starts_as((Message){.kind = MESSAGE_PING, .ping = {1.5F, -2}}, "09110000c03f000000c0");
    assert_starts_as((Message){.kind = MESSAGE_SWITCH_TEAM}, "0b01");
    assert_starts_as((Message){.kind = MESSAGE_VOTE, .vote = 2}, "0d0305");
    Ballot ballot = {
        .open = true,
        .choices = {{"manor", MODE_HEIST, 3}, {"docks", MODE_TEAMS, 0}, {"", MODE_DEATHMATCH, 1}}};
    assert_starts_as((Message){.kind = MESSAGE_BALLOT, .ballot = ballot},
                     "2521176d616e6f72f902646f636b734d001b");
    assert_starts_as((Message){.kind = MESSAGE_PAUSE, .paused = true}, "270301");
    assert_starts_as((Message){.kind = MESSAGE_STILL, .bytes = {(const uint8_t *)"abc", 3}},
                     "290907616263");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_protocols_numbers_stand),
        cmocka_unit_test(the_games_numbers_stand),
        cmocka_unit_test(a_password_is_proved_as_released),
        cmocka_unit_test(the_other_messages_have_their_released_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
