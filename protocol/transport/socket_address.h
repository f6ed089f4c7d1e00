/* Addresses as the system's sockets take and give them. */
#pragma once

#include <netinet/in.h>

#include "protocol/transport/address.h"

static inline struct sockaddr_in address_to_socket(Address address)
{
    return (struct sockaddr_in){.sin_family = AF_INET,
                                .sin_port = htons(address.port),
                                .sin_addr.s_addr = htonl(host_to_ipv4(address.host))};
}

static inline Address address_from_socket(const struct sockaddr_in *name)
{
    return (Address){host_from_ipv4(ntohl(name->sin_addr.s_addr)), ntohs(name->sin_port)};
}
