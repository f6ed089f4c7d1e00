/* The one protocol that this build speaks. */
#pragma once

/* Of all that crosses a connection, and of the rules that a client predicts. Two ends play only if
 * theirs are equal, so raise it for every release. */
enum { PROTOCOL_VERSION = 2 };
