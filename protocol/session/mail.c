#include "protocol/session/mail.h"

#include <string.h>

#include "protocol/session/arrivals.h"
#include "protocol/session/link.h"

static void answer_challenge(Session *session, const Challenge *challenge)
{
    Credentials *credentials = &session->credentials;
    if (credentials->password == NULL) {
        link_end(session, REFUSAL_PASSWORD_NEEDED, NULL);
        return;
    }
    PasswordCache *cache =
        credentials->shared_cache != NULL ? credentials->shared_cache : &credentials->own_cache;
    Proof proof = password_prove(
        password_derive_cached(cache, credentials->password, challenge->salt), challenge);
    link_send(session, &(Message){.kind = MESSAGE_PROOF, .proof = proof});
}

static void take_welcome(Session *session, const Welcome *welcome)
{
    session->stats.reconnections += session->link.was_admitted;
    session->link.admitted = true;
    session->link.was_admitted = true;
    session->status.seat = welcome->seat;
    session->status.token = welcome->token;
    memcpy(session->status.server_name, welcome->server_name, SERVER_NAME_BYTES);
    memcpy(session->status.motd, welcome->motd, MOTD_BYTES);
    session->own_vote = -1;
    replica_reset_roster(session->replica, welcome->seat + 1);
}

static void show_download(Session *session, float progress)
{
    session->status.progress = progress;
    link_progress(session, SESSION_DOWNLOADING, "Downloading the map: %d%%", (int)(progress * 100));
}

static void take_map_offer(Session *session, const MapOffer *offer)
{
    session->has_map = false;
    snapshot_receiver_restart(session->snapshots, offer->first_tick);
    map_download_start(&session->download, offer);
    show_download(session, 0);
}

static bool take_map_piece(Session *session, Bytes piece)
{
    MapDownload *download = &session->download;
    if (!map_download_add(download, piece)) {
        return false;
    }
    show_download(session, map_download_progress(download));
    if (!map_download_is_whole(download)) {
        return true;
    }
    Message ready = {.kind = MESSAGE_READY, .ready_serial = download->offer.serial};
    Error error;
    Map *map = map_download_finish(download, &error);
    if (map == NULL) {
        link_end(session, REFUSAL_BAD_MAP, error.text);
        return true;
    }
    replica_set_map(session->replica, map);
    arrivals_expect_new_map(session);
    link_progress(session, SESSION_DOWNLOADING, "Waiting for the match to go on");
    link_send(session, &ready);
    return true;
}

static void take_chat(ChatQueue *chat, const ChatLine *line)
{
    chat->lines[chat->added++ % SESSION_CHAT_LINES_KEPT] = *line;
    chat->taken += chat->added - chat->taken > SESSION_CHAT_LINES_KEPT;
}

static bool take_once_admitted(Session *session, const Message *message)
{
    switch (message->kind) {
    case MESSAGE_MAP_OFFER:
        take_map_offer(session, &message->map_offer);
        return true;
    case MESSAGE_MAP_PIECE:
        return take_map_piece(session, message->bytes);
    case MESSAGE_CHAT:
        take_chat(&session->chat, &message->chat);
        return true;
    case MESSAGE_BALLOT:
        session->ballot = message->ballot;
        session->own_vote = message->ballot.open ? session->own_vote : -1;
        return true;
    case MESSAGE_PAUSE:
        session->status.paused = message->paused;
        return true;
    case MESSAGE_SPECTATOR_DELAY:
        session->status.spectator_delay = message->spectator_delay;
        return true;
    case MESSAGE_STILL:
        arrivals_take(session, message->bytes.data, (size_t)message->bytes.size);
        return true;
    default:
        return replica_apply(session->replica, message);
    }
}

/* False if the message has no place here. */
static bool take_message(Session *session, const Message *message)
{
    if (session->link.admitted) {
        return take_once_admitted(session, message);
    }
    if (message->kind == MESSAGE_CHALLENGE && !session->link.challenged) {
        session->link.challenged = true;
        answer_challenge(session, &message->challenge);
        return true;
    }
    if (message->kind == MESSAGE_WELCOME) {
        take_welcome(session, &message->welcome);
        return true;
    }
    return false;
}

void mail_take(Session *session, const uint8_t *data, size_t size)
{
    BitReader reader = bit_reader(data, size);
    Message message;
    bool sound = true;
    while (sound && session->link.connected && message_read(&reader, &message)) {
        sound = take_message(session, &message);
    }
    if (!sound || reader.failed) {
        link_end(session, REFUSAL_BAD_MESSAGE, NULL);
    }
}
