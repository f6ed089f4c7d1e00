#include "server/match/chat.h"

#include <string.h>

#include "shared/base/text.h"
#include "shared/sim/roster.h"

ChatLine chat_line_of_client(const World *world, const Client *speaker, const ChatLine *said)
{
    ChatLine line = *said;
    line.seat = speaker->seat;
    memcpy(line.name, speaker->name, NAME_BYTES);
    if (speaker->seat == SEAT_NONE && world_has_rivals(world) && world_round_is_under_way(world)) {
        line.scope = CHAT_TEAM;
    }
    return line;
}

ChatLine chat_line_of_server(const char *text)
{
    ChatLine line = {.scope = CHAT_SERVER, .seat = SEAT_NONE};
    text_copy(line.text, sizeof line.text, text);
    return line;
}

static bool is_on_one_side(const World *world, int seat, int other_seat)
{
    if (seat == SEAT_NONE || other_seat == SEAT_NONE || seat == other_seat) {
        return seat == other_seat;
    }
    const PlayerInfo *player_infos = world_standings(world);
    return team_is_shared(player_infos[seat].team, player_infos[other_seat].team);
}

void chat_deliver(const ClientTable *clients, const World *world, const ChatLine *line)
{
    uint8_t bytes[MESSAGE_BYTES_MAX];
    BitWriter written = bit_writer(bytes, sizeof bytes);
    message_write(&written, &(Message){.kind = MESSAGE_CHAT, .chat = *line});
    FOR_EACH_CLIENT (listener, clients) {
        if (client_is_admitted(listener) &&
            (line->scope != CHAT_TEAM || is_on_one_side(world, line->seat, listener->seat))) {
            client_send_written(listener, &written, DUE_NOW);
        }
    }
}

void chat_tell(Client *client, const char *text)
{
    client_send(client, &(Message){.kind = MESSAGE_CHAT, .chat = chat_line_of_server(text)});
}
