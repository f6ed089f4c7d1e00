/* A bad link for real datagrams, beneath ENet. One client on this machine connects to the relay
 * instead of the server, and what passes either way suffers the faults. */
#pragma once

#include "protocol/transport/address.h"
#include "protocol/transport/faults.h"

typedef struct Relay Relay;

/* It starts as a perfect link. NULL on failure. */
Relay *relay_create(Address server, uint64_t seed, Error *error);

/* Accepts NULL. */
void relay_destroy(Relay *relay);

void relay_set_faults(Relay *relay, Faults to_server, Faults to_client);

/* Where the client connects. */
Address relay_address(const Relay *relay);

/* Takes in what has arrived, and passes on what is due. Call it when the socket is readable, and
 * at the time that it returns, which is UINT64_MAX if nothing is waiting. */
uint64_t relay_pump(Relay *relay, uint64_t now_ns);

intptr_t relay_socket(const Relay *relay);
