#define _GNU_SOURCE /* NOLINT: libc's name. For sendmmsg and recvmmsg. */
#include "protocol/transport/enet/udp_socket.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

#include "protocol/transport/socket_address.h"
#include "shared/base/memory.h"

/* What the system is told of a datagram, or tells of it, beside its bytes. */
typedef struct {
    struct sockaddr_in name;
    _Alignas(struct cmsghdr) uint8_t ancillary[CMSG_SPACE(sizeof(struct in_pktinfo))];
} Envelope;

static _Thread_local UdpSocket *selected;

static struct msghdr message_of(OutgoingDatagram *datagram, Envelope *envelope)
{
    *envelope = (Envelope){.name = address_to_socket(datagram->to)};
    struct msghdr message = {.msg_name = &envelope->name,
                             .msg_namelen = sizeof envelope->name,
                             .msg_iov = datagram->parts,
                             .msg_iovlen = datagram->part_count};
    if (datagram->from_ip != INADDR_ANY) {
        message.msg_control = envelope->ancillary;
        message.msg_controllen = sizeof envelope->ancillary;
        struct in_pktinfo info = {.ipi_spec_dst.s_addr = htonl(datagram->from_ip)};
        struct cmsghdr *header = CMSG_FIRSTHDR(&message);
        header->cmsg_level = IPPROTO_IP;
        header->cmsg_type = IP_PKTINFO;
        header->cmsg_len = CMSG_LEN(sizeof info);
        memcpy(CMSG_DATA(header), &info, sizeof info);
    }
    return message;
}

#ifdef __linux__
typedef struct {
    Envelope envelope;
    struct iovec part;
    uint8_t bytes[ENET_PROTOCOL_MAXIMUM_MTU];
} ReceiveSlot;

struct ReceiveBatch {
    int capacity;
    int count;
    int next;
    bool is_last; /* Of this round. */
    struct mmsghdr *messages;
    ReceiveSlot slots[];
};

/* The system overwrites these lengths. */
static void offer_slots(ReceiveBatch *batch, int count)
{
    for (int i = 0; i < count; i++) {
        ReceiveSlot *slot = &batch->slots[i];
        slot->part = (struct iovec){slot->bytes, sizeof slot->bytes};
        batch->messages[i].msg_hdr =
            (struct msghdr){.msg_name = &slot->envelope.name,
                            .msg_namelen = sizeof slot->envelope.name,
                            .msg_iov = &slot->part,
                            .msg_iovlen = 1,
                            .msg_control = slot->envelope.ancillary,
                            .msg_controllen = sizeof slot->envelope.ancillary};
    }
}

UdpSocket udp_socket_make(ENetSocket handle, int batch_size, SendHandler *on_send, void *context)
{
    ReceiveBatch *batch = memory_alloc(1, sizeof *batch + (size_t)batch_size * sizeof(ReceiveSlot));
    batch->capacity = batch_size;
    batch->messages = NEW_ARRAY(struct mmsghdr, batch_size);
    offer_slots(batch, batch_size);
    return (UdpSocket){handle, on_send, context, .received = batch};
}

void udp_socket_release(UdpSocket *socket)
{
    free(socket->received->messages);
    free(socket->received);
}

void udp_socket_begin_round(UdpSocket *socket)
{
    socket->received->is_last = false;
}

bool udp_socket_may_have_more(const UdpSocket *socket)
{
    return socket->received->next < socket->received->count || !socket->received->is_last;
}

/* NULL, with errno set, if there is none. */
static struct mmsghdr *next_received(UdpSocket *socket)
{
    ReceiveBatch *batch = socket->received;
    if (!udp_socket_may_have_more(socket)) {
        errno = EAGAIN;
        return NULL;
    }
    if (batch->next == batch->count) {
        offer_slots(batch, batch->count);
        const int count = recvmmsg(socket->handle, batch->messages, batch->capacity, 0, NULL);
        batch->count = count > 0 ? count : 0;
        batch->next = 0;
        batch->is_last = count < batch->capacity;
    }
    return batch->next < batch->count ? &batch->messages[batch->next++] : NULL;
}

static ssize_t receive_for_enet(UdpSocket *socket, struct msghdr *wanted)
{
    struct mmsghdr *received = next_received(socket);
    if (received == NULL) {
        return -1;
    }
    const struct msghdr *message = &received->msg_hdr;
    const struct cmsghdr *header = CMSG_FIRSTHDR(message);
    struct in_pktinfo info = {0};
    if (header && header->cmsg_level == IPPROTO_IP && header->cmsg_type == IP_PKTINFO) {
        memcpy(&info, CMSG_DATA(header), sizeof info);
    }
    /* Not ipi_addr, which for a broadcast is no address of ours. */
    socket->dialled_ip = ntohl(info.ipi_spec_dst.s_addr);
    memcpy(wanted->msg_name, message->msg_name, sizeof(struct sockaddr_in));
    memcpy(wanted->msg_iov->iov_base, message->msg_iov->iov_base, received->msg_len);
    wanted->msg_flags = message->msg_flags;
    return received->msg_len;
}

ssize_t sendmsg(int handle, const struct msghdr *message, int flags) /* NOLINT: libc's names. */
{
    if (selected && selected->handle == handle) {
        selected->on_send(selected->context, address_from_socket(message->msg_name),
                          message->msg_iov, message->msg_iovlen);
        return 0; /* So that ENet counts no bytes. */
    }
    struct mmsghdr batch = {.msg_hdr = *message};
    return sendmmsg(handle, &batch, 1, flags) < 0 ? -1 : (ssize_t)batch.msg_len;
}

ssize_t recvmsg(int handle, struct msghdr *message, int flags) /* NOLINT: libc's names. */
{
    if (selected && selected->handle == handle) {
        return receive_for_enet(selected, message);
    }
    struct mmsghdr batch = {.msg_hdr = *message};
    if (recvmmsg(handle, &batch, 1, flags, NULL) < 0) {
        return -1;
    }
    *message = batch.msg_hdr;
    return (ssize_t)batch.msg_len;
}

void udp_socket_send_batch(ENetSocket socket, OutgoingDatagram *datagrams, int count,
                           TransportCounters *counters)
{
    Envelope envelopes[UDP_BATCH_MAX];
    struct mmsghdr messages[UDP_BATCH_MAX];
    for (int i = 0; i < count; i++) {
        messages[i] = (struct mmsghdr){.msg_hdr = message_of(&datagrams[i], &envelopes[i])};
    }
    for (int next = 0; next < count;) {
        const int sent = sendmmsg(socket, &messages[next], count - next, MSG_NOSIGNAL);
        counters->socket_errors += sent < 0 && errno != EAGAIN;
        next += sent > 0 ? sent : 1;
    }
    for (int i = 0; i < count; i++) {
        counters->sent_bytes += messages[i].msg_len;
        counters->sent_datagrams += messages[i].msg_len > 0;
    }
}
#else
UdpSocket udp_socket_make(ENetSocket handle, int batch_size, SendHandler *on_send, void *context)
{
    (void)batch_size;
    return (UdpSocket){handle, on_send, context, .received = NULL};
}

void udp_socket_release(UdpSocket *socket)
{
    (void)socket;
}

void udp_socket_begin_round(UdpSocket *socket)
{
    (void)socket;
}

bool udp_socket_may_have_more(const UdpSocket *socket)
{
    enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE;
    return enet_socket_wait(socket->handle, &condition, 0) == 0 &&
           (condition & ENET_SOCKET_WAIT_RECEIVE);
}

void udp_socket_send_batch(ENetSocket socket, OutgoingDatagram *datagrams, int count,
                           TransportCounters *counters)
{
    for (int i = 0; i < count; i++) {
        Envelope envelope;
        const struct msghdr message = message_of(&datagrams[i], &envelope);
        const ssize_t size = sendmsg(socket, &message, MSG_NOSIGNAL);
        counters->socket_errors += size < 0 && errno != EAGAIN;
        counters->sent_bytes += size > 0 ? (uint64_t)size : 0;
        counters->sent_datagrams += size > 0;
    }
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
    TransportCounters counters = {0};
    udp_socket_send_batch(socket, &(OutgoingDatagram){to, from_ip, 1, {{(void *)data, size}}}, 1,
                          &counters);
    return counters.sent_datagrams > 0;
}
