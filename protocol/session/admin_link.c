#include "protocol/session/admin_link.h"

#include <string.h>

#include "protocol/secure/secure_transport.h"

static void send_bytes(const AdminLink *link, MessageKind kind, const uint8_t *data, size_t size)
{
    link->send(link->context, &(Message){.kind = kind, .bytes = {data, (int)size}});
}

static void begin(AdminLink *link)
{
    link->phase = ADMIN_LOGGING_IN;
    const HandshakeMessage opening = handshake_begin(&link->handshake, ROLE_CLIENT, link->password);
    send_bytes(link, MESSAGE_ADMIN_LOGIN, opening.bytes, opening.size);
}

void admin_link_log_in(AdminLink *link, const char *password)
{
    secure_password_free(link->password);
    link->password = secure_password_copy(password);
    begin(link);
}

void admin_link_resume(AdminLink *link)
{
    if (link->phase == ADMIN_LOGGING_IN || link->phase == ADMIN_LOGGED_IN) {
        begin(link);
    }
}

void admin_link_release(AdminLink *link)
{
    secure_password_free(link->password);
}

bool admin_link_command(AdminLink *link, const char *line)
{
    const size_t length = strlen(line);
    if (link->phase != ADMIN_LOGGED_IN || length == 0 || length > ADMIN_TEXT_BYTES_MAX) {
        return false;
    }
    uint8_t record[MESSAGE_BYTES_MAX];
    const size_t size = record_seal(&link->handshake.records, CHANNEL_RELIABLE,
                                    (const uint8_t *)line, length, record);
    send_bytes(link, MESSAGE_ADMIN_RECORD, record, size);
    return true;
}

static void refuse(AdminLink *link, Refusal refusal)
{
    link->phase = ADMIN_REFUSED;
    link->refusal = refusal;
}

static void take_step(AdminLink *link, Bytes step)
{
    const HandshakeMessage answer = handshake_take(&link->handshake, step.data, (size_t)step.size);
    if (link->handshake.step == HANDSHAKE_FAILED) {
        refuse(link, link->handshake.failure);
    } else if (link->handshake.step == HANDSHAKE_DONE) {
        link->phase = ADMIN_LOGGED_IN;
    } else {
        send_bytes(link, MESSAGE_ADMIN_STEP, answer.bytes, answer.size);
    }
}

static void take_record(AdminLink *link, Bytes record)
{
    uint8_t plain[MESSAGE_BYTES_MAX];
    const size_t size = record_open(&link->handshake.records, CHANNEL_RELIABLE, record.data,
                                    (size_t)record.size, plain);
    if (size == 0) {
        refuse(link, REFUSAL_TAMPERED);
    } else {
        link->on_reply(link->context, (const char *)plain + 1, size - 1, plain[0] != 0);
    }
}

bool admin_link_take(AdminLink *link, const Message *message)
{
    switch (message->kind) {
    case MESSAGE_ADMIN_STEP:
        if (link->phase == ADMIN_LOGGING_IN) {
            take_step(link, message->bytes);
        }
        return true;
    case MESSAGE_ADMIN_RECORD:
        if (link->phase == ADMIN_LOGGED_IN) {
            take_record(link, message->bytes);
        }
        return true;
    case MESSAGE_ADMIN_REFUSAL:
        refuse(link, message->refusal);
        return true;
    default:
        return false;
    }
}
