/* One player's inputs, each waiting for the tick that it names. A tick takes at most one, so no
 * number of inputs buys speed. */
#pragma once

#include "protocol/messages/input_packet.h"

enum { INPUT_QUEUE_TICKS = INPUT_LEAD_MAX_TICKS + 1 };

/* All zero is empty. */
typedef struct {
    Input inputs[INPUT_QUEUE_TICKS];
    bool present[INPUT_QUEUE_TICKS];
    Tick newest_tick; /* Late ones count too, so that the client learns how late it is. */
    Input last;
    int missed_in_a_row;
} InputQueue;

/* `now` is the last tick that was stepped. Inputs that are late or too early are dropped. */
void input_queue_offer(InputQueue *queue, const InputPacket *packet, Tick now);

/* Call it for every tick in turn. False if the input never came, and a stand-in was given. */
bool input_queue_take(InputQueue *queue, Tick tick, Input *input);

/* From `now` to the newest input. */
int input_queue_slack(const InputQueue *queue, Tick now);
