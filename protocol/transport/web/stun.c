#include "protocol/transport/web/stun.h"

#include <openssl/crypto.h>
#include <openssl/hmac.h>
#include <openssl/rand.h>
#include <string.h>
#include <zlib.h>

#include "shared/base/require.h"

enum {
    HEADER_BYTES = 20,
    TRANSACTION_AT = 8,
    ATTRIBUTE_HEADER_BYTES = 4,
    SIGNATURE_BYTES = 20,
    MAGIC = 0x2112A442,
    FINGERPRINT_MASK = 0x5354554E,
    FAMILY_IPV4 = 1,
};

enum { BINDING_REQUEST = 0x0001, BINDING_SUCCESS = 0x0101 };

enum {
    USERNAME = 0x0006,
    MESSAGE_INTEGRITY = 0x0008,
    XOR_MAPPED_ADDRESS = 0x0020,
    PRIORITY = 0x0024,
    FINGERPRINT = 0x8028,
};

static uint32_t read_number(const uint8_t *bytes, int count)
{
    uint32_t number = 0;
    for (int i = 0; i < count; i++) {
        number = number << 8 | bytes[i];
    }
    return number;
}

static void write_number(uint8_t *bytes, int count, uint32_t number)
{
    for (int i = 0; i < count; i++) {
        bytes[i] = (uint8_t)(number >> 8 * (count - 1 - i));
    }
}

static size_t padded(size_t size)
{
    return (size + 3) & ~(size_t)3;
}

bool stun_recognises(const uint8_t *data, size_t size)
{
    return size >= HEADER_BYTES && data[0] < 4 && read_number(data + 4, 4) == MAGIC &&
           read_number(data + 2, 2) == size - HEADER_BYTES;
}

bool stun_read_request(const uint8_t *data, size_t size, StunRequest *request)
{
    *request = (StunRequest){.bytes = data};
    if (!stun_recognises(data, size) || size > STUN_BYTES_MAX ||
        read_number(data, 2) != BINDING_REQUEST) {
        return false;
    }
    for (size_t at = HEADER_BYTES; at + ATTRIBUTE_HEADER_BYTES <= size;) {
        const uint32_t type = read_number(data + at, 2);
        const size_t length = read_number(data + at + 2, 2);
        const size_t value_at = at + ATTRIBUTE_HEADER_BYTES;
        if (length > size - value_at) {
            return false;
        }
        if (type == MESSAGE_INTEGRITY) {
            request->integrity_at = at;
            return length == SIGNATURE_BYTES && request->user != NULL;
        }
        if (type == USERNAME) {
            request->user = data + value_at;
            request->user_length = length;
        }
        at = value_at + padded(length);
    }
    return false;
}

/* A signature or a fingerprint covers a header whose length already counts it. */
static void announce(StunMessage *message, size_t value_size)
{
    write_number(
        message->bytes + 2, 2,
        (uint32_t)(message->size + ATTRIBUTE_HEADER_BYTES + padded(value_size) - HEADER_BYTES));
}

static void sign(StunMessage *message, const char *password, uint8_t signature[SIGNATURE_BYTES])
{
    announce(message, SIGNATURE_BYTES);
    REQUIRE(HMAC(EVP_sha1(), password, (int)strlen(password), message->bytes, message->size,
                 signature, NULL) != NULL);
}

bool stun_is_signed_with(const StunRequest *request, const char *password)
{
    StunMessage covered = {.size = request->integrity_at};
    memcpy(covered.bytes, request->bytes, covered.size);
    uint8_t signature[SIGNATURE_BYTES];
    sign(&covered, password, signature);
    return CRYPTO_memcmp(signature, request->bytes + covered.size + ATTRIBUTE_HEADER_BYTES,
                         sizeof signature) == 0;
}

static StunMessage begin(uint32_t type, const uint8_t transaction[STUN_TRANSACTION_BYTES])
{
    StunMessage message = {.size = HEADER_BYTES};
    write_number(message.bytes, 2, type);
    write_number(message.bytes + 4, 4, MAGIC);
    memcpy(message.bytes + TRANSACTION_AT, transaction, STUN_TRANSACTION_BYTES);
    return message;
}

static void add(StunMessage *message, uint32_t type, const void *value, size_t size)
{
    REQUIRE(message->size + ATTRIBUTE_HEADER_BYTES + padded(size) <= STUN_BYTES_MAX);
    announce(message, size);
    uint8_t *attribute = message->bytes + message->size;
    write_number(attribute, 2, type);
    write_number(attribute + 2, 2, (uint32_t)size);
    memcpy(attribute + ATTRIBUTE_HEADER_BYTES, value, size);
    message->size += ATTRIBUTE_HEADER_BYTES + padded(size);
}

static void finish(StunMessage *message, const char *password)
{
    uint8_t signature[SIGNATURE_BYTES];
    sign(message, password, signature);
    add(message, MESSAGE_INTEGRITY, signature, sizeof signature);

    uint8_t checksum[4];
    announce(message, sizeof checksum);
    write_number(checksum, 4,
                 (uint32_t)crc32(0, message->bytes, (uInt)message->size) ^ FINGERPRINT_MASK);
    add(message, FINGERPRINT, checksum, sizeof checksum);
}

StunMessage stun_answer(const StunRequest *request, Address asker, const char *password)
{
    StunMessage message = begin(BINDING_SUCCESS, request->bytes + TRANSACTION_AT);
    uint8_t mapped[8] = {0, FAMILY_IPV4};
    write_number(mapped + 2, 2, asker.port ^ MAGIC >> 16);
    write_number(mapped + 4, 4, host_to_ipv4(asker.host) ^ MAGIC);
    add(&message, XOR_MAPPED_ADDRESS, mapped, sizeof mapped);
    finish(&message, password);
    return message;
}

StunMessage stun_request(const char *user, const char *password)
{
    uint8_t transaction[STUN_TRANSACTION_BYTES];
    REQUIRE(RAND_bytes(transaction, sizeof transaction) == 1);
    StunMessage message = begin(BINDING_REQUEST, transaction);
    add(&message, USERNAME, user, strlen(user));
    add(&message, PRIORITY, (const uint8_t[]){0, 0, 0, 1}, 4);
    finish(&message, password);
    return message;
}
