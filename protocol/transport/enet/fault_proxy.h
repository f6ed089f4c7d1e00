/* A bad link for real datagrams, beneath ENet. One client on this machine connects to the relay
 * instead of the server, and what passes either way suffers the faults. */
#pragma once

#include "protocol/transport/address.h"
#include "protocol/transport/faults.h"

typedef struct FaultProxy FaultProxy;

/* It starts as a perfect link. NULL on failure. */
FaultProxy *fault_proxy_create(Address server, uint64_t seed, Error *error);

/* Accepts NULL. */
void fault_proxy_destroy(FaultProxy *relay);

void fault_proxy_set_faults(FaultProxy *relay, Faults to_server, Faults to_client);

/* Where the client connects. */
Address fault_proxy_address(const FaultProxy *relay);

/* Takes in what has arrived, and passes on what is due. Call it when the socket is readable, and
 * at the time that it returns, which is UINT64_MAX if nothing is waiting. */
uint64_t fault_proxy_pump(FaultProxy *relay, uint64_t now_ns);

intptr_t fault_proxy_socket(const FaultProxy *relay);
