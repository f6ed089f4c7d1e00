#include "server/match/admin_gate.h"

#include <stdlib.h>
#include <string.h>

#include "protocol/secure/handshake_limiter.h"
#include "protocol/secure/secure_transport.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"

static const Rate COMMAND_RATE = {.burst = 20, .interval_ns = SECOND_NS / 10};

/* A login costs curve operations on the tick's thread. */
static const Rate LOGIN_RATE = {.burst = 40, .interval_ns = SECOND_NS / 100};
enum { LOGINS_PER_ADDRESS_S = 20 };

struct AdminGate {
    char *password;
    const ClientTable *clients;
    const MatchHooks *hooks;
    const uint64_t *now_ns;
    RateLimiter logins;
    HandshakeLimiter limiter;
    uint64_t last_id;
};

AdminGate *admin_gate_create(const char *password, const ClientTable *clients,
                             const MatchHooks *hooks, const uint64_t *now_ns)
{
    AdminGate *gate = NEW(AdminGate);
    gate->password = secure_password_copy(password);
    gate->clients = clients;
    gate->hooks = hooks;
    gate->now_ns = now_ns;
    return gate;
}

void admin_gate_destroy(AdminGate *gate)
{
    if (gate != NULL) {
        secure_password_free(gate->password);
        free(gate);
    }
}

static AdminCaller caller_of(const Client *client)
{
    AdminCaller caller = {.id = client->admin_id, .address = client->address};
    memcpy(caller.name, client->name, NAME_BYTES);
    return caller;
}

static void log_out(Client *client)
{
    free(client->admin_handshake);
    client->admin_handshake = NULL;
    client->admin_id = 0;
}

static void refuse(Client *client, Refusal reason)
{
    log_out(client);
    client_send(client, &(Message){.kind = MESSAGE_ADMIN_REFUSAL, .refusal = reason});
}

void admin_gate_set_password(AdminGate *gate, const char *password)
{
    FOR_EACH_CLIENT (client, gate->clients) {
        if (client->admin_handshake != NULL) {
            refuse(client, REFUSAL_PASSWORD_WRONG);
        }
    }
    secure_password_free(gate->password);
    gate->password = secure_password_copy(password);
}

static int count_admins(const AdminGate *gate)
{
    int count = 0;
    FOR_EACH_CLIENT (client, gate->clients) {
        count += client->admin_id != 0;
    }
    return count;
}

static void finish_login(AdminGate *gate, Client *client)
{
    client->admin_id = ++gate->last_id;
    transport_admit(client->transport, client->peer);
    const AdminCaller caller = caller_of(client);
    CALL_HOOK(gate->hooks, on_admin_login, &caller, NULL);
}

/* The limit is checked at every step, or a crowd of open handshakes would each get a guess. */
static void take_step(AdminGate *gate, Client *client, Bytes step)
{
    const Host host = client->address.host;
    Handshake *handshake = client->admin_handshake;
    if (!handshake_limiter_allows_guess(&gate->limiter, host, *gate->now_ns)) {
        refuse(client, REFUSAL_TOO_MANY_GUESSES);
        return;
    }
    if (count_admins(gate) >= MATCH_ADMINS_MAX) {
        refuse(client, REFUSAL_FULL);
        return;
    }
    const HandshakeMessage answer = handshake_take(handshake, step.data, (size_t)step.size);
    if (handshake->step == HANDSHAKE_FAILED) {
        const Refusal failure = handshake->failure;
        const AdminCaller caller = caller_of(client);
        handshake_limiter_note_wrong_guess(&gate->limiter, host, *gate->now_ns);
        CALL_HOOK(gate->hooks, on_admin_login, &caller, &failure);
        refuse(client, failure);
        return;
    }
    client_send(client,
                &(Message){.kind = MESSAGE_ADMIN_STEP, .bytes = {answer.bytes, (int)answer.size}});
    if (handshake->step == HANDSHAKE_DONE) {
        finish_login(gate, client);
    }
}

static void begin_login(AdminGate *gate, Client *client, Bytes opening)
{
    log_out(client);
    if (gate->password[0] == '\0') {
        refuse(client, REFUSAL_NO_ADMIN);
    } else if (!handshake_limiter_take_opening(&gate->limiter, client->address.host,
                                               2 * LOGINS_PER_ADDRESS_S, *gate->now_ns) ||
               !rate_limiter_take(&gate->logins, LOGIN_RATE, *gate->now_ns)) {
        refuse(client, REFUSAL_FLOODING);
    } else {
        client->admin_handshake = NEW(Handshake);
        (void)handshake_begin(client->admin_handshake, ROLE_SERVER, gate->password);
        take_step(gate, client, opening);
    }
}

static void answer(Client *client, const char *text, size_t length, bool is_last)
{
    do {
        const size_t piece = length < ADMIN_TEXT_BYTES_MAX ? length : ADMIN_TEXT_BYTES_MAX;
        uint8_t plain[1 + ADMIN_TEXT_BYTES_MAX] = {is_last && piece == length};
        memcpy(plain + 1, text, piece);
        uint8_t record[MESSAGE_BYTES_MAX];
        const size_t size = record_seal(&client->admin_handshake->records, CHANNEL_RELIABLE, plain,
                                        1 + piece, record);
        client_send(client, &(Message){.kind = MESSAGE_ADMIN_RECORD, .bytes = {record, (int)size}});
        text += piece;
        length -= piece;
    } while (length > 0);
}

static void take_command(AdminGate *gate, Client *client, Bytes record)
{
    static const char busy[] = "error: too many commands at once; try again\n";
    uint8_t plain[MESSAGE_BYTES_MAX];
    const size_t size = record_open(&client->admin_handshake->records, CHANNEL_RELIABLE,
                                    record.data, (size_t)record.size, plain);
    if (size == 0 || size > ADMIN_TEXT_BYTES_MAX) {
        refuse(client, REFUSAL_TAMPERED);
        return;
    }
    char line[ADMIN_TEXT_BYTES_MAX + 1];
    text_clean(line, sizeof line, (const char *)plain, size);
    const AdminCaller caller = caller_of(client);
    if (!rate_limiter_take(&client->admin_commands, COMMAND_RATE, *gate->now_ns) ||
        gate->hooks->on_admin_command == NULL ||
        !gate->hooks->on_admin_command(gate->hooks->context, &caller, line)) {
        answer(client, busy, strlen(busy), true);
    }
}

void admin_gate_take(AdminGate *gate, Client *client, const Message *message)
{
    const bool is_logged_in = client->admin_id != 0;
    if (message->kind == MESSAGE_ADMIN_LOGIN) {
        begin_login(gate, client, message->bytes);
    } else if (message->kind == MESSAGE_ADMIN_RECORD && is_logged_in) {
        take_command(gate, client, message->bytes);
    } else if (message->kind == MESSAGE_ADMIN_STEP && client->admin_handshake != NULL &&
               !is_logged_in) {
        take_step(gate, client, message->bytes);
    } else {
        refuse(client, REFUSAL_PASSWORD_NEEDED);
    }
}

void admin_gate_answer(AdminGate *gate, uint64_t id, const char *text, size_t length, bool is_last)
{
    FOR_EACH_CLIENT (client, gate->clients) {
        if (id != 0 && client->admin_id == id) {
            answer(client, text, length, is_last);
        }
    }
}

bool admin_gate_has_host(const AdminGate *gate)
{
    if (gate->last_id == 0) {
        return false;
    }
    FOR_EACH_CLIENT (client, gate->clients) {
        if (client->admin_id != 0 && client_is_admitted(client)) {
            return true;
        }
    }
    return false;
}
