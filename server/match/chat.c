#include "server/match/chat.h"

#include <string.h>

#include "server/match/bulletin.h"
#include "shared/base/text.h"

static bool is_on_side_of(const Match *match, const Client *speaker, const Client *listener)
{
    if (speaker->seat == SEAT_NONE || listener->seat == SEAT_NONE || speaker == listener) {
        return speaker->seat == listener->seat;
    }
    const Standing *standings = world_standings(match->world);
    return team_is_shared(standings[speaker->seat].team, standings[listener->seat].team);
}

void chat_relay(Match *match, Client *speaker, const ChatLine *said)
{
    if (said->text[0] == '\0' || said->scope == CHAT_SERVER) {
        return;
    }
    Message message = {.kind = MESSAGE_CHAT, .chat = *said};
    ChatLine *line = &message.chat;
    line->seat = speaker->seat;
    memcpy(line->name, speaker->name, NAME_BYTES);
    CALL_HOOK(match, on_chat, line);
    if (line->scope == CHAT_ALL) {
        bulletin_broadcast(match, &message);
        return;
    }
    FOR_EACH_CLIENT (listener, match) {
        if (client_is_admitted(listener) && is_on_side_of(match, speaker, listener)) {
            client_send(listener, match->transport, &message);
        }
    }
}

static Message servers_line(const char *text)
{
    Message message = {.kind = MESSAGE_CHAT, .chat = {.scope = CHAT_SERVER, .seat = SEAT_NONE}};
    text_copy(message.chat.text, sizeof message.chat.text, text);
    return message;
}

void chat_tell(Match *match, Client *listener, const char *text)
{
    const Message message = servers_line(text);
    client_send(listener, match->transport, &message);
}

void match_say(Match *match, const char *text)
{
    const Message message = servers_line(text);
    CALL_HOOK(match, on_chat, &message.chat);
    bulletin_broadcast(match, &message);
}
