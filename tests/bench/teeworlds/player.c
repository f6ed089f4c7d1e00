#include "tests/bench/teeworlds/player.h"

#include <math.h>

#include "shared/base/memory.h"
#include "shared/math/scalar.h"

/* The engine's messages are odd on the wire, and the game's even. */
typedef enum {
    UP_VERSION = 2 * 1 + 1,
    DOWN_MAP = 2 * 2 + 1,
    DOWN_CONNECTED = 2 * 5 + 1,
    DOWN_SNAPSHOT_PART = 2 * 6 + 1,
    DOWN_SNAPSHOT_UNCHANGED = 2 * 7 + 1,
    DOWN_SNAPSHOT = 2 * 8 + 1,
    UP_HAVE_MAP = 2 * 18 + 1,
    UP_ENTER = 2 * 19 + 1,
    UP_INPUT = 2 * 20 + 1,
    DOWN_MAY_ENTER = 2 * 8,
    DOWN_PLAYER = 2 * 18,
    UP_LOOKS = 2 * 27,
} MessageKind;

enum {
    RELEASE = 0x0705,
    SKIN_PARTS = 6,
    INPUT_LEAD_TICKS = 2,
    ITEM_CHARACTER = 10,
    CHARACTER_X = 1,
    CHARACTER_Y = 2,
    CHARACTER_ATTACK_TICK = 20,
};

/* How many integers each kind of item has, which a delta does not say. */
static const int item_fields[] = {0, 10, 6, 5,  3, 3, 3, 2, 4, 15, 22, 3,
                                  4, 58, 5, 32, 2, 2, 2, 2, 3, 3,  7};

static Message start_message(MessageKind kind)
{
    Message message = {0};
    message_put_int(&message, (int)kind);
    return message;
}

bool player_connect(Player *player, const Huffman *code, int port, uint64_t seed)
{
    *player = (Player){.rng = rng_make(seed), .id = -1};
    if (!link_open(&player->link, code, port)) {
        return false;
    }
    Message message = start_message(UP_VERSION);
    message_put_text(&message, "0.7 802f1be60a05665f");
    message_put_text(&message, ""); /* The password. */
    message_put_int(&message, RELEASE);
    link_send(&player->link, &message, true);
    return true;
}

static void send_step(Player *player, MessageKind kind)
{
    Message message = start_message(kind);
    if (kind == UP_LOOKS) {
        message_put_text(&message, "load");
        /* No clan or country, and for each part of the skin no name, colouring or colour. */
        for (int i = 0; i < 2 + 3 * SKIN_PARTS; i++) {
            message_put_byte(&message, 0);
        }
    }
    link_send(&player->link, &message, true);
}

/* Each field is a difference from the baseline. A character that has just spawned has no baseline,
 * and so counts as one move. */
static void read_item(Player *player, Message *delta)
{
    const int kind = message_take_int(delta);
    const bool is_ours = message_take_int(delta) == player->id && kind == ITEM_CHARACTER;
    const int fields = kind > 0 && kind < COUNT_OF(item_fields) ? item_fields[kind] : 0;
    bool has_moved = false;
    for (int field = 0; field < fields; field++) {
        if (message_take_int(delta) != 0 && is_ours) {
            has_moved |= field == CHARACTER_X || field == CHARACTER_Y;
            player->counts.shots += field == CHARACTER_ATTACK_TICK;
        }
    }
    player->counts.moves += has_moved;
}

static void read_delta(Player *player, Message *delta)
{
    (void)message_take_int(delta); /* The checksum. */
    (void)message_take_int(delta); /* The size. */
    const int removed = message_take_int(delta);
    const int changed = message_take_int(delta);
    (void)message_take_int(delta); /* Unused. */
    for (int i = 0; i < removed && !delta->overrun; i++) {
        (void)message_take_int(delta);
    }
    for (int i = 0; i < changed && !delta->overrun; i++) {
        read_item(player, delta);
    }
    player->counts.misread += delta->overrun || delta->bytes_read != delta->size;
}

/* The few that come in parts are counted and acknowledged, but not read. */
static void read_snapshot(Player *player, MessageKind kind, Message *message)
{
    const int tick = message_take_int(message);
    const int baseline_tick = tick - message_take_int(message);
    if (tick <= player->snapshot_tick) {
        return;
    }
    player->snapshot_tick = tick;
    player->counts.snapshots++;
    player->counts.deltas += baseline_tick > 0;
    if (kind == DOWN_SNAPSHOT && baseline_tick > 0) {
        read_delta(player, message);
    }
}

static void read_message(Player *player, Message *message)
{
    const int kind = message_take_int(message);
    if (kind == DOWN_MAP) {
        send_step(player, UP_HAVE_MAP);
    } else if (kind == DOWN_CONNECTED) {
        send_step(player, UP_LOOKS);
    } else if (kind == DOWN_MAY_ENTER) {
        send_step(player, UP_ENTER);
    } else if (kind == DOWN_PLAYER) {
        const int id = message_take_int(message);
        const bool is_us = message_take_int(message);
        player->id = is_us ? id : player->id;
    } else if (kind == DOWN_SNAPSHOT || kind == DOWN_SNAPSHOT_PART ||
               kind == DOWN_SNAPSHOT_UNCHANGED) {
        read_snapshot(player, (MessageKind)kind, message);
    }
}

static bool now_and_then(Player *player, float times_a_second)
{
    return rng_chance(&player->rng, times_a_second / PLAYER_TICK_HZ);
}

/* At about a person's pace: the server sends a character only when it strays from its course, so
 * restless hands would inflate the bytes. */
static void move_hands(Player *player)
{
    if (player->direction == 0 || now_and_then(player, 1)) {
        player->direction = rng_chance(&player->rng, 0.5F) ? 1 : -1;
    }
    if (now_and_then(player, 2)) {
        player->turn_rad =
            rng_chance(&player->rng, 0.5F) ? rng_range(&player->rng, -0.1F, 0.1F) : 0;
    }
    player->aim_rad += player->turn_rad;
    player->is_hooking ^= now_and_then(player, player->is_hooking ? 2 : 0.5F);
    player->trigger_changes += now_and_then(player, 4);
}

static void send_input(Player *player)
{
    const int controls[10] = {
        player->direction,
        (int)(200 * cosf(player->aim_rad)),
        (int)(200 * sinf(player->aim_rad)),
        now_and_then(player, 1), /* Jump. */
        player->trigger_changes % 64,
        player->is_hooking,
    };
    player->input_tick = max_int(player->input_tick + 1, player->snapshot_tick + INPUT_LEAD_TICKS);
    Message message = start_message(UP_INPUT);
    message_put_int(&message, player->snapshot_tick);
    message_put_int(&message, player->input_tick);
    message_put_int(&message, (int)sizeof controls);
    for (int i = 0; i < COUNT_OF(controls); i++) {
        message_put_int(&message, controls[i]);
    }
    message_put_int(&message, 0); /* A correction to the ping. */
    link_send(&player->link, &message, false);
}

void player_tick(Player *player)
{
    Message message;
    while (link_receive(&player->link, &message)) {
        read_message(player, &message);
    }
    if (player->snapshot_tick > 0) {
        move_hands(player);
        send_input(player);
    }
}
