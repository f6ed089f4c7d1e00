/* Everything that travels reliably, and all but the frames of a recording. Each message has a kind
 * and a length, so that a later release may add kinds, and members at the end, to recordings. */
#pragma once

#include "protocol/messages/bits.h"
#include "protocol/messages/map_blob.h"
#include "protocol/messages/refusal.h"
#include "protocol/messages/social.h"
#include "protocol/messages/token.h"
#include "protocol/messages/version.h"
#include "protocol/snapshot/schema.h"
#include "protocol/transport/transport.h"
#include "shared/game/event.h"
#include "shared/game/scoreboard.h"
#include "shared/game/story.h"
#include "shared/game/tuning.h"

enum {
    MESSAGE_BYTES_MAX = 2048, /* As written, with its kind and length. */
    MAP_PIECE_BYTES = 1024,
    TUNING_KEY_BYTES = 64,
    /* An ADMIN_RECORD holds a command, or one byte that marks a reply's last piece and the piece.
     */
    ADMIN_TEXT_BYTES_MAX = 1024,
};

/* Recordings store these numbers: add at the end. */
typedef enum {
    /* From the client. */
    MESSAGE_HELLO,
    MESSAGE_READY = 2,
    MESSAGE_SAY,
    MESSAGE_PING,
    MESSAGE_SWITCH_TEAM,
    MESSAGE_VOTE,
    /* From the server. */
    MESSAGE_WELCOME = 8,
    MESSAGE_ENTITY_SCHEMA, /* These two are only in recordings. */
    MESSAGE_OWN_SCHEMA,
    MESSAGE_TUNING,
    MESSAGE_MAP_OFFER,
    MESSAGE_MAP_PIECE,
    MESSAGE_ROUND,
    MESSAGE_PLAYER_INFO,
    MESSAGE_EVENT,
    MESSAGE_CHAT,
    MESSAGE_BALLOT,
    MESSAGE_PAUSE,
    MESSAGE_STILL,
    MESSAGE_SPECTATOR_DELAY,
    MESSAGE_INVITATION,

    /* Both ways. */
    MESSAGE_SIGNAL,

    MESSAGE_SET_READY, /* From the client, as is the next. */
    MESSAGE_SET_COLOUR,
    MESSAGE_ROUTE,
    MESSAGE_FAREWELL, /* The host's reason for the dismissal that follows. */
    MESSAGE_DATE,     /* Only in recordings. */

    MESSAGE_ADMIN_LOGIN, /* From the client: starts a handshake afresh. */
    MESSAGE_ADMIN_STEP,  /* Both ways, as is the next. */
    MESSAGE_ADMIN_RECORD,
    MESSAGE_ADMIN_REFUSAL,

    MESSAGE_KIND_COUNT
} MessageKind;

typedef struct {
    bool spectate;
    char name[NAME_BYTES];
    Token token;
} Hello;

typedef struct {
    int seat; /* SEAT_NONE for a spectator. */
    int seat_count;
    Token token;
    char server_name[SERVER_NAME_BYTES];
    char motd[MOTD_BYTES];
} Welcome;

typedef struct {
    char key[TUNING_KEY_BYTES];
    float value;
} TuningValue;

typedef struct {
    int serial;
    Tick first_tick; /* Snapshots before this one are of another map. */
    int size;
    MapHash hash;
} MapOffer;

typedef struct {
    int seat;
    bool named; /* Otherwise the name is left out, because it has not changed. */
    PlayerInfo standing;
} SeatInfo;

/* Borrowed from the packet. */
typedef struct {
    const uint8_t *data;
    int size;
} Bytes;

typedef struct {
    MessageKind kind;
    union {
        Hello hello;

        int ready_serial;
        ChatLine chat; /* A SAY has only its scope and text. */
        Vec2 ping;
        int vote;

        Welcome welcome;
        Schema schema;
        TuningValue tuning;
        MapOffer map_offer;
        Bytes bytes; /* A MAP_PIECE, or the snapshot that is the STILL of a paused match. */
        Round round;
        SeatInfo seat;
        Event event;
        Ballot ballot;
        bool paused;
        SpectatorDelay spectator_delay;
        Invitation invitation;
        Signal signal;
        bool is_ready;
        int colour;
        StoryRoute route;
        char farewell[CHAT_TEXT_BYTES];
        uint64_t date_s; /* Since 1970, in UTC. */
        Refusal refusal;
    };
} Message;

void message_write(BitWriter *writer, const Message *message);

/* The next message of a known kind, with its text cleaned and its numbers finite and in range.
 * False at the end of the bytes, or with `reader->failed` if they are malformed. */
bool message_read(BitReader *reader, Message *message);

/* The message for one row of the tuning table. */
Message message_of_tuning(const Tuning *tuning, int row);
