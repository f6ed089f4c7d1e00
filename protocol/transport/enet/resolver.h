/* What the system knows of hosts: their names, and which are this machine. */
#pragma once

#include "protocol/transport/address.h"

/* Reads HOST or HOST:PORT. A host that is a name is looked up, which blocks. */
bool address_parse(const char *text, uint16_t default_port, Address *address, Error *error);

/* Whether it is loopback, or an address that one of this machine's interfaces has now. */
bool host_is_own(Host host);
