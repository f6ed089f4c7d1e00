/* The checks that need both the server's world and what its clients were told, and so run only
 * when the two share a process. */
#pragma once

#include "protocol/snapshot/frame.h"
#include "protocol/transport/transport.h"
#include "server/soak/violations.h"

typedef struct Audit Audit;

/* The transport is the server's. Both arguments are borrowed. */
Audit *audit_create(const Transport *transport, ViolationLog *violations);
void audit_destroy(Audit *audit);

/* From the match's hooks of the same names. */
void audit_on_map(Audit *audit, const World *world);
void audit_on_tick(Audit *audit, const World *world, const Frame *frame);

/* A snapshot that the client in this seat has decoded. One over a second old goes unchecked. */
void audit_on_snapshot(Audit *audit, int seat, const Frame *snapshot);

/* The seat of the first rival in a snapshot whom the viewer's side could not see, or SEAT_NONE.
 * `truth` is the server's whole frame of that tick. The viewer is allowed the widest margin for lag
 * that the fog ever gives. */
int audit_find_fog_leak(const World *world, const Frame *truth, const Frame *snapshot, int seat,
                        Team team);
