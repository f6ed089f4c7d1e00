#include "protocol/messages/message.h"

#include <limits.h>
#include <string.h>

#include "protocol/messages/event_codec.h"
#include "protocol/messages/wire.h"
#include "shared/base/require.h"
#include "shared/base/text.h"

/* With this order a kind or length below 128 is exactly one byte. */
enum {
    HEADER_ORDER = 7,
    HEADER_BYTES_MAX = 4,
    SCORE_ORDER = 1,
    SCORE_MAX = 1 << 24,
};

static int code_count(Wire wire, int count)
{
    return wire_int(wire, count, 0, INT_MAX);
}

static int code_seat(Wire wire, int seat)
{
    return wire_int(wire, seat, SEAT_NONE, SEATS_MAX - 1);
}

static int code_score(Wire wire, int score)
{
    return clamp_int(wire_signed(wire, score, SCORE_ORDER), -SCORE_MAX, SCORE_MAX);
}

static Team code_team(Wire wire, Team team)
{
    return (Team)wire_choice(wire, (int)team, TEAM_COUNT);
}

static ModeId code_mode(Wire wire, ModeId mode)
{
    return (ModeId)wire_int(wire, (int)mode, 0, UINT8_MAX);
}

static void code_hello(Wire wire, Message *message)
{
    Hello *hello = &message->hello;
    hello->spectate = wire_bool(wire, hello->spectate);
    wire_text(wire, hello->name, sizeof hello->name);
    wire_bytes(wire, hello->token.bytes, TOKEN_BYTES);
}

static void code_ready(Wire wire, Message *message)
{
    message->ready_serial = code_count(wire, message->ready_serial);
}

/* A scope that we do not know may be a private one, so it becomes one that no client may use. */
static void code_say(Wire wire, Message *message)
{
    int scope = code_count(wire, (int)message->chat.scope);
    message->chat.scope = (ChatScope)min_int(scope, CHAT_SERVER);
    wire_text(wire, message->chat.text, sizeof message->chat.text);
}

static void code_ping(Wire wire, Message *message)
{
    message->ping = wire_vec2(wire, message->ping);
}

static void code_vote(Wire wire, Message *message)
{
    message->vote = wire_int(wire, message->vote, 0, BALLOT_CHOICES - 1);
}

static void code_welcome(Wire wire, Message *message)
{
    Welcome *welcome = &message->welcome;
    welcome->seat_count = wire_int(wire, welcome->seat_count, 0, SEATS_MAX);
    welcome->seat = wire_int(wire, welcome->seat, SEAT_NONE, welcome->seat_count - 1);
    wire_bytes(wire, welcome->token.bytes, TOKEN_BYTES);
    wire_text(wire, welcome->server_name, sizeof welcome->server_name);
    wire_text(wire, welcome->motd, sizeof welcome->motd);
}

static void code_schema(Wire wire, Message *message)
{
    Schema *schema = &message->schema;
    schema->field_count = wire_int(wire, schema->field_count, 0, SCHEMA_FIELDS_MAX);
    for (int i = 0; i < schema->field_count; i++) {
        FieldCoding *field = &schema->fields[i];
        field->predictor = (uint8_t)wire_int(wire, field->predictor, 0, PREDICTOR_COUNT - 1);
        field->source = (uint8_t)wire_int(wire, field->source, 0, schema->field_count - 1);
        field->busy = wire_bool(wire, field->busy);
        field->delta_order = (uint8_t)wire_int(wire, field->delta_order, 0, SCHEMA_ORDER_MAX);
        field->whole_order = (uint8_t)wire_int(wire, field->whole_order, 0, SCHEMA_ORDER_MAX);
    }
}

static void code_tuning(Wire wire, Message *message)
{
    wire_text(wire, message->tuning.key, sizeof message->tuning.key);
    message->tuning.value = wire_float(wire, message->tuning.value);
}

static void code_map_offer(Wire wire, Message *message)
{
    MapOffer *offer = &message->map_offer;
    offer->serial = code_count(wire, offer->serial);
    offer->first_tick = wire_tick(wire, offer->first_tick);
    offer->size = wire_int(wire, offer->size, 1, MAP_BLOB_BYTES_MAX);
    wire_bytes(wire, offer->hash.bytes, MAP_HASH_BYTES);
}

static void code_bytes(Wire wire, Message *message)
{
    Bytes *bytes = &message->bytes;
    bytes->size = wire_int(wire, bytes->size, 0, MESSAGE_BYTES_MAX);
    if (wire.reader != NULL) {
        bytes->data = bits_read_bytes(wire.reader, (size_t)bytes->size);
    } else {
        bits_write_bytes(wire.writer, bytes->data, (size_t)bytes->size);
    }
}

static void code_round(Wire wire, Message *message)
{
    Round *round = &message->round;
    round->mode = code_mode(wire, round->mode);
    round->phase = (Phase)wire_choice(wire, (int)round->phase, PHASE_LOBBY + 1);
    round->number = code_count(wire, round->number);
    round->phase_end_tick = wire_tick(wire, round->phase_end_tick);
    round->wind = wire_vec2(wire, round->wind);
    round->goal = code_score(wire, round->goal);
    for (int team = TEAM_NONE; team <= TEAM_ORANGE; team++) {
        round->team_scores[team] = code_score(wire, round->team_scores[team]);
    }
    round->outcome = (Outcome)wire_choice(wire, (int)round->outcome, OUTCOME_DRAWN + 1);
    round->winning_team = code_team(wire, round->winning_team);
    round->winning_seat = code_seat(wire, round->winning_seat);
    if (wire_has_more(wire)) {
        round->is_dark = wire_bool(wire, round->is_dark);
        round->stage = code_count(wire, round->stage);
        round->stage_end_tick = wire_tick(wire, round->stage_end_tick);
        round->field_m = wire_float(wire, round->field_m);
        round->to_beat = code_score(wire, round->to_beat);
        round->stars = (unsigned)wire_int(wire, (int)round->stars, 0, (1 << STAR_COUNT) - 1);
    }
}

static void code_standing(Wire wire, Message *message)
{
    PlayerInfo *standing = &message->seat.standing;
    message->seat.seat = wire_int(wire, message->seat.seat, 0, SEATS_MAX - 1);
    standing->taken = wire_bool(wire, standing->taken);
    standing->away = wire_bool(wire, standing->away);
    standing->bot = wire_bool(wire, standing->bot);
    message->seat.named = wire_bool(wire, message->seat.named);
    if (message->seat.named) {
        wire_text(wire, standing->name, sizeof standing->name);
    }
    standing->team = code_team(wire, standing->team);
    standing->score = code_score(wire, standing->score);
    standing->kills = code_score(wire, standing->kills);
    standing->deaths = code_score(wire, standing->deaths);
    standing->backstabs = code_score(wire, standing->backstabs);
    standing->spotted = code_score(wire, standing->spotted);
    standing->deliveries = code_score(wire, standing->deliveries);
    standing->revives = code_score(wire, standing->revives);
    standing->total_score = code_score(wire, standing->total_score);
    standing->wins = code_score(wire, standing->wins);
    if (wire_has_more(wire)) {
        standing->ready = wire_bool(wire, standing->ready);
        standing->colour = wire_choice(wire, standing->colour, PLAYER_COLOURS + 1);
    }
}

static void code_event(Wire wire, Message *message)
{
    message->event.tick = wire_tick(wire, message->event.tick);
    event_code(wire, &message->event);
}

static void code_chat(Wire wire, Message *message)
{
    message->chat.scope = (ChatScope)wire_choice(wire, (int)message->chat.scope, CHAT_SERVER + 1);
    wire_text(wire, message->chat.text, sizeof message->chat.text);
    message->chat.seat = code_seat(wire, message->chat.seat);
    wire_text(wire, message->chat.name, sizeof message->chat.name);
}

static void code_ballot(Wire wire, Message *message)
{
    message->ballot.open = wire_bool(wire, message->ballot.open);
    for (int i = 0; i < BALLOT_CHOICES && message->ballot.open; i++) {
        BallotChoice *choice = &message->ballot.choices[i];
        wire_text(wire, choice->map, sizeof choice->map);
        choice->mode = code_mode(wire, choice->mode);
        choice->votes = wire_int(wire, choice->votes, 0, SEATS_MAX);
    }
}

static void code_pause(Wire wire, Message *message)
{
    message->paused = wire_bool(wire, message->paused);
}

static void code_spectator_delay(Wire wire, Message *message)
{
    SpectatorDelay *delay = &message->spectator_delay;
    delay->late_s = wire_int(wire, delay->late_s, 0, SPECTATOR_DELAY_MAX_S);
    delay->wait_s = wire_int(wire, delay->wait_s, 0, SPECTATOR_DELAY_MAX_S);
}

static void code_invitation(Wire wire, Message *message)
{
    Invitation *invitation = &message->invitation;
    wire_text(wire, invitation->link, sizeof invitation->link);
    invitation->side = wire_int(wire, invitation->side, 0, QR_SIDE_MAX);
    wire_bytes(wire, invitation->modules, (size_t)(invitation->side * invitation->side + 7) / 8);
}

static void code_set_ready(Wire wire, Message *message)
{
    message->is_ready = wire_bool(wire, message->is_ready);
}

static void code_set_colour(Wire wire, Message *message)
{
    message->colour = wire_choice(wire, message->colour, PLAYER_COLOURS);
}

static void code_route(Wire wire, Message *message)
{
    enum { ORDER = 13 }; /* No point then takes more than four bytes. */
    StoryRoute *route = &message->route;
    route->seat = code_seat(wire, route->seat);
    route->count = wire_int(wire, route->count, 0, STORY_POINTS_MAX);
    for (int i = 0; i < route->count; i++) {
        RoutePoint *point = &route->points[i];
        point->x = (uint16_t)wire_unsigned(wire, point->x, ORDER);
        point->y = (uint16_t)wire_unsigned(wire, point->y, ORDER);
    }
}

static void code_signal(Wire wire, Message *message)
{
    wire_text(wire, message->signal.text, sizeof message->signal.text);
}

static void code_farewell(Wire wire, Message *message)
{
    wire_text(wire, message->farewell, sizeof message->farewell);
}

static void code_date(Wire wire, Message *message)
{
    message->date_s = wire_tick(wire, message->date_s);
}

static void code_refusal(Wire wire, Message *message)
{
    message->refusal = (Refusal)min_int(code_count(wire, (int)message->refusal), REFUSAL_COUNT);
}

/* A kind with no row has no body. */
static void (*const CODECS[MESSAGE_KIND_COUNT])(Wire, Message *) = {
    [MESSAGE_HELLO] = code_hello,
    [MESSAGE_READY] = code_ready,
    [MESSAGE_SAY] = code_say,
    [MESSAGE_PING] = code_ping,
    [MESSAGE_VOTE] = code_vote,
    [MESSAGE_WELCOME] = code_welcome,
    [MESSAGE_ENTITY_SCHEMA] = code_schema,
    [MESSAGE_OWN_SCHEMA] = code_schema,
    [MESSAGE_TUNING] = code_tuning,
    [MESSAGE_MAP_OFFER] = code_map_offer,
    [MESSAGE_MAP_PIECE] = code_bytes,
    [MESSAGE_ROUND] = code_round,
    [MESSAGE_PLAYER_INFO] = code_standing,
    [MESSAGE_EVENT] = code_event,
    [MESSAGE_CHAT] = code_chat,
    [MESSAGE_BALLOT] = code_ballot,
    [MESSAGE_PAUSE] = code_pause,
    [MESSAGE_STILL] = code_bytes,
    [MESSAGE_SPECTATOR_DELAY] = code_spectator_delay,
    [MESSAGE_INVITATION] = code_invitation,
    [MESSAGE_SIGNAL] = code_signal,
    [MESSAGE_SET_READY] = code_set_ready,
    [MESSAGE_SET_COLOUR] = code_set_colour,
    [MESSAGE_ROUTE] = code_route,
    [MESSAGE_FAREWELL] = code_farewell,
    [MESSAGE_DATE] = code_date,
    [MESSAGE_ADMIN_LOGIN] = code_bytes,
    [MESSAGE_ADMIN_STEP] = code_bytes,
    [MESSAGE_ADMIN_RECORD] = code_bytes,
    [MESSAGE_ADMIN_REFUSAL] = code_refusal,
};

static void code_body(Wire wire, Message *message)
{
    if (CODECS[message->kind] != NULL) {
        CODECS[message->kind](wire, message);
    }
}

void message_write(BitWriter *writer, const Message *message)
{
    uint8_t bytes[MESSAGE_BYTES_MAX - HEADER_BYTES_MAX];
    BitWriter body = bit_writer(bytes, sizeof bytes);
    Message copy = *message;
    code_body((Wire){.writer = &body}, &copy);
    REQUIRE(!body.failed);

    bits_write_unsigned(writer, message->kind, HEADER_ORDER);
    bits_write_unsigned(writer, (uint32_t)bits_written_bytes(&body), HEADER_ORDER);
    bits_write_bytes(writer, bytes, bits_written_bytes(&body));
}

/* A crowd sends thousands of these two a second, and they fill little of a Message. */
static void clear_body(Message *message, MessageKind kind)
{
    if (kind == MESSAGE_EVENT) {
        memset(&message->event, 0, sizeof message->event);
    } else if (kind == MESSAGE_PLAYER_INFO) {
        memset(&message->seat, 0, sizeof message->seat);
    } else {
        memset(message, 0, sizeof *message);
    }
    message->kind = kind;
}

bool message_read(BitReader *reader, Message *message)
{
    while (!reader->failed && bits_left_to_read(reader) > 0) {
        uint32_t kind = bits_read_unsigned(reader, HEADER_ORDER);
        size_t size = bits_read_unsigned(reader, HEADER_ORDER);
        const uint8_t *bytes = bits_read_bytes(reader, size);
        if (bytes == NULL || kind >= MESSAGE_KIND_COUNT) {
            continue;
        }
        BitReader body = bit_reader(bytes, size);
        clear_body(message, (MessageKind)kind);
        code_body((Wire){.reader = &body}, message);
        reader->failed = body.failed;
        return !body.failed;
    }
    return false;
}

Message message_of_tuning(const Tuning *tuning, int row)
{
    Message message = {.kind = MESSAGE_TUNING, .tuning.value = tuning_get(tuning, row)};
    text_copy(message.tuning.key, sizeof message.tuning.key, tuning_row(row)->key);
    return message;
}
