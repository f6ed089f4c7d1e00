#include "tests/sim/net/rig/rig_puppet.h"

#include <stdlib.h>

#include "shared/base/memory.h"

enum { EXCHANGE_TICKS = 5 };

void rig_run_with(Rig *rig, Puppet *puppet, int ticks)
{
    transport_flush(puppet->transport, rig->now_ns);
    for (int i = 0; i < ticks; i++) {
        rig_run(rig, 1);
        puppet_update(puppet, rig->now_ns);
    }
}

static Puppet *connect_with(Rig *rig, PuppetManners manners, int exchanges)
{
    Puppet *puppet = NEW(Puppet);
    *puppet = (Puppet){.transport = rig_add_transport(rig, PERFECT_LINK),
                       .manners = manners,
                       .hello = puppet_hello("Puppet")};
    puppet_connect(puppet, transport_address(rig->transport), rig->now_ns);
    rig_run_with(rig, puppet, exchanges * EXCHANGE_TICKS);
    assert_true(puppet->connected);
    return puppet;
}

Puppet *rig_connect_puppet(Rig *rig)
{
    return connect_with(rig, PUPPET_STAYS_MUTE, 1);
}

Puppet *rig_join_puppet(Rig *rig)
{
    Puppet *puppet = connect_with(rig, PUPPET_JOINS, 3);
    assert_true(puppet->heard[MESSAGE_MAP_PIECE] > 0);
    return puppet;
}

Puppet *rig_serve_by_puppet(Rig *rig)
{
    Puppet *puppet = NEW(Puppet);
    *puppet = (Puppet){.transport = rig->transport, .manners = PUPPET_STAYS_MUTE};
    rig_run_with(rig, puppet, 2 * EXCHANGE_TICKS);
    assert_int_equal(puppet->heard[MESSAGE_HELLO], 1);
    return puppet;
}

void rig_destroy_puppet(Rig *rig, Puppet *puppet)
{
    if (puppet->transport != rig->transport) {
        transport_destroy(puppet->transport);
    }
    free(puppet);
}
