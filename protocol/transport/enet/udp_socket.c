#define _GNU_SOURCE /* NOLINT: libc's name. For sendmmsg and recvmmsg. */
#include "protocol/transport/enet/udp_socket.h"

#include <errno.h>
#include <netinet/in.h>
#include <string.h>
#include <sys/socket.h>

typedef struct {
    _Alignas(struct cmsghdr) uint8_t bytes[CMSG_SPACE(sizeof(struct in_pktinfo))];
} Ancillary;

static _Thread_local UdpSocket *selected;

#ifdef __linux__
static ssize_t system_send(int handle, const struct msghdr *message, int flags)
{
    struct mmsghdr batch = {.msg_hdr = *message};
    return sendmmsg(handle, &batch, 1, flags) < 0 ? -1 : (ssize_t)batch.msg_len;
}
#else
#define system_send sendmsg
#endif

static ssize_t send_from(int handle, uint32_t from_ip, struct msghdr message, int flags)
{
    Ancillary ancillary = {0};
    if (from_ip != INADDR_ANY) {
        message.msg_control = ancillary.bytes;
        message.msg_controllen = sizeof ancillary.bytes;
        struct in_pktinfo info = {.ipi_spec_dst.s_addr = htonl(from_ip)};
        struct cmsghdr *header = CMSG_FIRSTHDR(&message);
        header->cmsg_level = IPPROTO_IP;
        header->cmsg_type = IP_PKTINFO;
        header->cmsg_len = CMSG_LEN(sizeof info);
        memcpy(CMSG_DATA(header), &info, sizeof info);
    }
    return system_send(handle, &message, flags);
}

#ifdef __linux__
static ssize_t system_receive(int handle, struct msghdr *message, int flags)
{
    struct mmsghdr batch = {.msg_hdr = *message};
    if (recvmmsg(handle, &batch, 1, flags, NULL) < 0) {
        return -1;
    }
    *message = batch.msg_hdr;
    return (ssize_t)batch.msg_len;
}

/* A failure passes for a lost datagram. ENet would skip all the peers that come after this one. */
static ssize_t send_for_enet(UdpSocket *socket, const struct msghdr *message, int flags)
{
    uint32_t from_ip = INADDR_ANY;
    if (socket->choose_source) {
        const struct sockaddr_in *name = message->msg_name;
        Address to = {host_from_ipv4(ntohl(name->sin_addr.s_addr)), ntohs(name->sin_port)};
        from_ip = socket->choose_source(socket->context, to, message->msg_iov[0].iov_base);
    }
    ssize_t size = send_from(socket->handle, from_ip, *message, flags);
    socket->failed_sends += size < 0 && errno != EAGAIN;
    return size < 0 ? 0 : size;
}

static ssize_t receive_for_enet(UdpSocket *socket, struct msghdr *message, int flags)
{
    Ancillary ancillary;
    message->msg_control = ancillary.bytes;
    message->msg_controllen = sizeof ancillary.bytes;
    ssize_t size = system_receive(socket->handle, message, flags);
    const struct cmsghdr *header = size >= 0 ? CMSG_FIRSTHDR(message) : NULL;
    struct in_pktinfo info = {0};
    if (header && header->cmsg_level == IPPROTO_IP && header->cmsg_type == IP_PKTINFO) {
        memcpy(&info, CMSG_DATA(header), sizeof info);
    }
    /* Not ipi_addr, which for a broadcast is no address of ours. */
    socket->dialled_ip = ntohl(info.ipi_spec_dst.s_addr);
    message->msg_control = NULL;
    message->msg_controllen = 0;
    return size;
}

ssize_t sendmsg(int handle, const struct msghdr *message, int flags) /* NOLINT: libc's names. */
{
    return selected && selected->handle == handle ? send_for_enet(selected, message, flags)
                                                  : system_send(handle, message, flags);
}

ssize_t recvmsg(int handle, struct msghdr *message, int flags) /* NOLINT: libc's names. */
{
    return selected && selected->handle == handle ? receive_for_enet(selected, message, flags)
                                                  : system_receive(handle, message, flags);
}
#endif

void udp_socket_select(UdpSocket *socket)
{
    selected = socket;
}

void udp_socket_track_dialled_ip(ENetSocket socket)
{
    const int on = 1;
    setsockopt(socket, IPPROTO_IP, IP_PKTINFO, &on, sizeof on);
}

bool udp_socket_bind(ENetSocket socket, Address *address, bool *port_busy, Error *error)
{
    ENetAddress bound = address_to_enet(*address);
    if (enet_socket_bind(socket, &bound) == 0 && enet_socket_get_address(socket, &bound) == 0) {
        *address = address_from_enet(bound);
        return true;
    }
    int cause = errno;
    if (port_busy) {
        *port_busy = cause == EADDRINUSE;
    }
    return error_set(error, "cannot use UDP port %d on %s: %s", address->port,
                     host_text(address->host).text, strerror(cause));
}

bool udp_socket_send(ENetSocket socket, uint32_t from_ip, Address to, const void *data, size_t size)
{
    struct sockaddr_in name = {.sin_family = AF_INET,
                               .sin_port = htons(to.port),
                               .sin_addr.s_addr = htonl(host_to_ipv4(to.host))};
    struct iovec part = {(void *)data, size};
    struct msghdr message = {
        .msg_name = &name, .msg_namelen = sizeof name, .msg_iov = &part, .msg_iovlen = 1};
    return send_from(socket, from_ip, message, MSG_NOSIGNAL) > 0;
}

bool udp_socket_is_readable(ENetSocket socket)
{
    enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE;
    return enet_socket_wait(socket, &condition, 0) == 0 && (condition & ENET_SOCKET_WAIT_RECEIVE);
}
