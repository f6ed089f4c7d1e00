#include "server/match/input_queue.h"

#include "protocol/snapshot/snapshot.h"

/* A player whose link has gone stands still after this, rather than running on into danger. */
enum { REPEAT_MAX_TICKS = TICK_HZ / 2 };

void input_queue_offer(InputQueue *queue, const InputPacket *packet, Tick now)
{
    for (int i = 0; i < packet->count; i++) {
        Tick tick = packet->first_tick + (Tick)i;
        if (tick > now + INPUT_LEAD_MAX_TICKS) {
            return;
        }
        queue->newest_tick = tick > queue->newest_tick ? tick : queue->newest_tick;
        if (tick > now) {
            queue->inputs[tick % INPUT_QUEUE_TICKS] = packet->inputs[i];
            queue->present[tick % INPUT_QUEUE_TICKS] = true;
        }
    }
}

bool input_queue_take(InputQueue *queue, Tick tick, Input *input)
{
    bool present = queue->present[tick % INPUT_QUEUE_TICKS];
    queue->present[tick % INPUT_QUEUE_TICKS] = false;
    if (present) {
        queue->last = queue->inputs[tick % INPUT_QUEUE_TICKS];
        queue->missed_in_a_row = 0;
    } else if (queue->missed_in_a_row < REPEAT_MAX_TICKS) {
        queue->last = input_repeated(queue->last);
        queue->missed_in_a_row++;
    } else {
        queue->last = (Input){.aim = queue->last.aim};
    }
    *input = queue->last;
    return present;
}

int input_queue_slack(const InputQueue *queue, Tick now)
{
    int64_t slack = (int64_t)(queue->newest_tick - now);
    return queue->newest_tick == 0 || slack < SNAPSHOT_SLACK_MIN ? SNAPSHOT_SLACK_MIN : (int)slack;
}
