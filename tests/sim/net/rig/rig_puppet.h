/* Puppets on a rig, to say what no real client or server would. */
#pragma once

#include "tests/sim/net/rig/rig.h"
#include "tests/support/puppet/puppet.h"

/* A client of the rig's match, connected but silent. */
Puppet *rig_connect_puppet(Rig *rig);

/* The same, after a proper hello and the whole map. */
Puppet *rig_join_puppet(Rig *rig);

/* The server of a rig that has no match, once a guest has said hello. */
Puppet *rig_serve_by_puppet(Rig *rig);

void rig_destroy_puppet(Rig *rig, Puppet *puppet);

/* rig_run, with the puppet listening. */
void rig_run_with(Rig *rig, Puppet *puppet, int ticks);
