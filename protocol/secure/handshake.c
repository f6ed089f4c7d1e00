#include "protocol/secure/handshake.h"

#include <string.h>

#include <sodium.h>

#include "protocol/messages/version.h"
#include "shared/base/require.h"

/* Every release starts its opening with the version, so that any two can tell each other apart. */
enum {
    VERSION_BYTES = 2,
    OPENING_HEADER_BYTES = VERSION_BYTES + 1,
};

static const size_t expected_sizes[] = {
    [HANDSHAKE_AWAITS_OPENING] = OPENING_HEADER_BYTES + HANDSHAKE_NONCE_BYTES,
    [HANDSHAKE_AWAITS_OFFER] = HANDSHAKE_NONCE_BYTES + CPACE_POINT_BYTES,
    [HANDSHAKE_AWAITS_ANSWER] = CPACE_POINT_BYTES + CPACE_TAG_BYTES,
    [HANDSHAKE_AWAITS_CONFIRMATION] = CPACE_TAG_BYTES,
};

static void append(HandshakeMessage *message, const void *bytes, size_t size)
{
    memcpy(message->bytes + message->size, bytes, size);
    message->size += size;
}

static bool has_password(const Handshake *handshake)
{
    return handshake->password[0] != '\0';
}

static HandshakeMessage opening_header(const Handshake *handshake)
{
    return (HandshakeMessage){
        {PROTOCOL_VERSION & 0xFF, PROTOCOL_VERSION >> 8, has_password(handshake)},
        OPENING_HEADER_BYTES};
}

static CpaceString session_id(const Handshake *handshake)
{
    return (CpaceString){handshake->nonces, sizeof handshake->nonces};
}

static HandshakeMessage fail(Handshake *handshake, Refusal failure)
{
    sodium_memzero(handshake, sizeof *handshake);
    handshake->step = HANDSHAKE_FAILED;
    handshake->failure = failure;
    return (HandshakeMessage){0};
}

HandshakeMessage handshake_begin(Handshake *handshake, ConnectionRole role, const char *password)
{
    REQUIRE(sodium_init() >= 0);
    *handshake = (Handshake){.step = HANDSHAKE_AWAITS_OPENING, .password = password};
    randombytes_buf(handshake->nonces[role], HANDSHAKE_NONCE_BYTES);
    if (role == ROLE_SERVER) {
        return (HandshakeMessage){0};
    }
    handshake->step = HANDSHAKE_AWAITS_OFFER;
    HandshakeMessage opening = opening_header(handshake);
    append(&opening, handshake->nonces[ROLE_CLIENT], HANDSHAKE_NONCE_BYTES);
    return opening;
}

static void make_share(Handshake *handshake)
{
    /* The channel identifier binds the game and its version. */
    HandshakeMessage channel = {"sightline", sizeof "sightline" - 1};
    append(&channel, opening_header(handshake).bytes, OPENING_HEADER_BYTES);
    CpacePoint generator =
        cpace_generator((CpaceString){handshake->password, strlen(handshake->password)},
                        (CpaceString){channel.bytes, channel.size}, session_id(handshake));
    handshake->scalar = cpace_random_scalar();
    REQUIRE(cpace_multiply(&handshake->scalar, &generator, &handshake->share));
    sodium_memzero(&generator, sizeof generator);
}

/* False if their share is no valid point. */
static bool agree_on_keys(Handshake *handshake, ConnectionRole role, const uint8_t *their_share,
                          CpaceTag *confirmation)
{
    /* The roles differ in their associated data, so a reflected confirmation is wrong. */
    CpaceMessage server = {.associated_data = {"server", 6}};
    CpaceMessage client = {.associated_data = {"client", 6}};
    CpaceMessage *ours = role == ROLE_SERVER ? &server : &client;
    CpaceMessage *theirs = role == ROLE_SERVER ? &client : &server;
    ours->share = handshake->share;
    memcpy(theirs->share.bytes, their_share, CPACE_POINT_BYTES);
    CpacePoint secret;
    if (!cpace_multiply(&handshake->scalar, &theirs->share, &secret)) {
        return false;
    }
    CpaceKey key = cpace_session_key(session_id(handshake), &secret, &server, &client);
    *confirmation = cpace_confirmation(session_id(handshake), &key, ours);
    handshake->expected_confirmation = cpace_confirmation(session_id(handshake), &key, theirs);
    record_layer_init(&handshake->records, key.bytes, role);
    sodium_memzero(&handshake->scalar, sizeof handshake->scalar);
    sodium_memzero(&secret, sizeof secret);
    sodium_memzero(&key, sizeof key);
    return true;
}

static bool is_confirmed(const Handshake *handshake, const uint8_t *confirmation)
{
    return crypto_verify_32(handshake->expected_confirmation.bytes, confirmation) == 0;
}

static HandshakeMessage take_opening(Handshake *handshake, const uint8_t *opening)
{
    memcpy(handshake->nonces[ROLE_CLIENT], opening + OPENING_HEADER_BYTES, HANDSHAKE_NONCE_BYTES);
    make_share(handshake);
    handshake->step = HANDSHAKE_AWAITS_ANSWER;
    HandshakeMessage offer = {0};
    append(&offer, handshake->nonces[ROLE_SERVER], HANDSHAKE_NONCE_BYTES);
    append(&offer, handshake->share.bytes, CPACE_POINT_BYTES);
    return offer;
}

static HandshakeMessage take_offer(Handshake *handshake, const uint8_t *offer)
{
    memcpy(handshake->nonces[ROLE_SERVER], offer, HANDSHAKE_NONCE_BYTES);
    make_share(handshake);
    CpaceTag confirmation;
    if (!agree_on_keys(handshake, ROLE_CLIENT, offer + HANDSHAKE_NONCE_BYTES, &confirmation)) {
        return fail(handshake, REFUSAL_TAMPERED);
    }
    handshake->step = HANDSHAKE_AWAITS_CONFIRMATION;
    HandshakeMessage answer = {0};
    append(&answer, handshake->share.bytes, CPACE_POINT_BYTES);
    append(&answer, confirmation.bytes, CPACE_TAG_BYTES);
    return answer;
}

static HandshakeMessage take_answer(Handshake *handshake, const uint8_t *answer)
{
    CpaceTag confirmation;
    if (!agree_on_keys(handshake, ROLE_SERVER, answer, &confirmation)) {
        return fail(handshake, REFUSAL_TAMPERED);
    }
    if (!is_confirmed(handshake, answer + CPACE_POINT_BYTES)) {
        return fail(handshake, has_password(handshake) ? REFUSAL_PASSWORD_WRONG : REFUSAL_TAMPERED);
    }
    handshake->step = HANDSHAKE_DONE;
    HandshakeMessage message = {0};
    append(&message, confirmation.bytes, CPACE_TAG_BYTES);
    return message;
}

static bool is_acceptable(const Handshake *handshake, const uint8_t *message, size_t size,
                          Refusal *refusal)
{
    const bool is_opening = handshake->step == HANDSHAKE_AWAITS_OPENING && size >= VERSION_BYTES;
    const int version = is_opening ? message[0] | message[1] << 8 : PROTOCOL_VERSION;
    if (version != PROTOCOL_VERSION) {
        *refusal = version < PROTOCOL_VERSION ? REFUSAL_CLIENT_TOO_OLD : REFUSAL_SERVER_TOO_OLD;
    } else if (handshake->step >= HANDSHAKE_DONE || size != expected_sizes[handshake->step] ||
               (is_opening && message[VERSION_BYTES] > 1)) {
        *refusal = REFUSAL_TAMPERED;
    } else if (is_opening && message[VERSION_BYTES] != has_password(handshake)) {
        /* A client never drops its password on request, or any impostor would ask it to. */
        *refusal = has_password(handshake) ? REFUSAL_PASSWORD_NEEDED : REFUSAL_NO_PASSWORD;
    } else {
        return true;
    }
    return false;
}

bool handshake_screen(Handshake *handshake, const uint8_t *message, size_t size)
{
    Refusal refusal;
    if (is_acceptable(handshake, message, size, &refusal)) {
        return true;
    }
    fail(handshake, refusal);
    return false;
}

HandshakeMessage handshake_take(Handshake *handshake, const uint8_t *message, size_t size)
{
    if (!handshake_screen(handshake, message, size)) {
        return (HandshakeMessage){0};
    }
    switch (handshake->step) {
    case HANDSHAKE_AWAITS_OPENING:
        return take_opening(handshake, message);
    case HANDSHAKE_AWAITS_OFFER:
        return take_offer(handshake, message);
    case HANDSHAKE_AWAITS_ANSWER:
        return take_answer(handshake, message);
    default:
        if (!is_confirmed(handshake, message)) {
            return fail(handshake, REFUSAL_TAMPERED);
        }
        handshake->step = HANDSHAKE_DONE;
        return (HandshakeMessage){0};
    }
}
