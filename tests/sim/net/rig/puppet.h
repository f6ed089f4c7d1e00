/* One end of a connection that a test works by hand, to say what no real client or server would. */
#pragma once

#include "protocol/input_packet.h"
#include "protocol/message.h"
#include "tests/sim/net/rig/rig.h"

typedef struct {
    Rig *rig;
    Transport *transport;
    PeerId peer;
    bool connected;
    bool ended;
    Refusal reason;
    int heard[MESSAGE_KIND_COUNT];
    Message last[MESSAGE_KIND_COUNT]; /* Borrowed bytes are no longer valid. */
} Puppet;

/* A client of the rig's match, connected but silent. */
Puppet *puppet_connect(Rig *rig);

/* The same, after a proper hello and the whole map. */
Puppet *puppet_join(Rig *rig);

/* The server of a rig that has no match, once a guest has said hello. */
Puppet *puppet_accept(Rig *rig);

void puppet_destroy(Puppet *puppet);

/* rig_run, with the puppet listening. */
void puppet_run(Puppet *puppet, int ticks);

void puppet_send(Puppet *puppet, Message message);
void puppet_send_written(Puppet *puppet, Channel channel, const BitWriter *written);
void puppet_send_inputs(Puppet *puppet, Tick first_tick, int count, Input input);

Message puppet_hello(void);
int puppet_seat(const Puppet *puppet);
