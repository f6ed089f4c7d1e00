/* The server's side of admin from afar: see protocol/session/admin_link.h. Only a record that is
 * sealed under a finished handshake becomes a command. */
#pragma once

#include "server/match/client.h"

typedef struct AdminGate AdminGate;

/* The password is copied, and the rest is borrowed. With no password nobody gets in. */
AdminGate *admin_gate_create(const char *password, const ClientTable *clients,
                             const MatchHooks *hooks, const uint64_t *now_ns);
void admin_gate_destroy(AdminGate *gate);

/* Logs everyone out. */
void admin_gate_set_password(AdminGate *gate, const char *password);

/* An ADMIN_LOGIN, ADMIN_STEP or ADMIN_RECORD, with any bytes. */
void admin_gate_take(AdminGate *gate, Client *client, const Message *message);

/* Does nothing if that login is over. */
void admin_gate_answer(AdminGate *gate, uint64_t id, const char *text, size_t length, bool is_last);

/* Whether an admin has joined the match. */
bool admin_gate_has_host(const AdminGate *gate);
