#include "protocol/session/uplink.h"

/* While no tick comes due, the server still hears this often that we are alive. */
#define HEARTBEAT_NS (100 * MILLISECOND_NS)

static unsigned throw_buttons(void)
{
    unsigned buttons = 0;
    for (WeaponId weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        buttons |= weapon_is_thrown(weapon) ? BUTTON_WEAPON(weapon) : 0;
    }
    return buttons;
}

static void note_controls(Controls *controls, Input input)
{
    controls->latest = input;
    controls->pressed |= input.buttons & ~BUTTON_SNEAK;
    if ((input.buttons & throw_buttons()) != 0) {
        controls->at_throw = input;
    }
}

static Input take_controls(Controls *controls)
{
    Input input = controls->latest;
    input.buttons = (uint16_t)((input.buttons & ~throw_buttons()) | controls->pressed);
    if ((controls->pressed & throw_buttons()) != 0) {
        input.aim = controls->at_throw.aim;
        input.force = controls->at_throw.force;
        input.elevation = controls->at_throw.elevation;
    }
    controls->pressed = 0;
    return input;
}

static uint16_t rewind_of(const Clocks *clocks)
{
    return (uint16_t)clampf(clocks_rewind(clocks) * INPUT_REWIND_STEPS + 0.5F, 0, UINT16_MAX);
}

/* False if no tick has come due. */
static bool make_due_inputs(Session *session)
{
    Prediction *prediction = &session->prediction;
    Tick due = moment_at(clocks_input_time(&session->clocks, session->now_ns)).tick;
    if (due <= prediction->newest_tick || due > prediction->confirmed_tick + INPUT_LEAD_MAX_TICKS) {
        return false;
    }
    /* After a stall, the inputs that one packet cannot hold would be too late anyway. */
    Tick count = due - prediction->newest_tick;
    count = count < INPUT_PACKET_INPUTS_MAX ? count : INPUT_PACKET_INPUTS_MAX;
    Ground ground = session_ground(session);
    float lead_ticks = clocks_lead(&session->clocks);
    for (Tick tick = due + 1 - count; tick <= due; tick++) {
        /* A press goes to the newest tick, which is the likeliest to be in time. */
        Controls held = {.latest = session->controls.latest};
        Input input = take_controls(tick == due ? &session->controls : &held);
        input.rewind = rewind_of(&session->clocks);
        unsigned used = prediction_step(prediction, tick, input, lead_ticks, ground);
        foresight_note(&session->foresight, prediction, session->status.seat, used, ground);
    }
    return true;
}

/* The newest run of inputs that the server has not acknowledged. */
static void gather_inputs(const Session *session, InputPacket *packet)
{
    const Prediction *prediction = &session->prediction;
    Tick newest = prediction->newest_tick;
    Tick known = session->confirmed.acknowledged_input;
    known =
        known < newest && known > prediction->confirmed_tick ? known : prediction->confirmed_tick;
    packet->first_tick = newest + 1;
    while (packet->count < INPUT_PACKET_INPUTS_MAX && packet->first_tick - 1 > known &&
           prediction_at(prediction, packet->first_tick - 1) != NULL) {
        packet->first_tick--;
        packet->count++;
    }
    for (int i = 0; i < packet->count; i++) {
        packet->inputs[i] = prediction_at(prediction, packet->first_tick + (Tick)i)->input;
    }
}

static void send_packet(Session *session)
{
    InputPacket packet = {0};
    packet.has_snapshot = snapshot_receiver_newest(session->snapshots, &packet.snapshot_tick);
    if (session->has_map) {
        gather_inputs(session, &packet);
    }
    uint8_t bytes[INPUT_PACKET_BYTES_MAX];
    BitWriter writer = bit_writer(bytes, sizeof bytes);
    input_packet_write(&writer, &packet);
    transport_send(session->link.transport, session->link.peer, CHANNEL_UNRELIABLE, bytes,
                   bits_written_bytes(&writer));
    session->sent_ns = session->now_ns;
}

void uplink_send(Session *session, Input input)
{
    bool plays = session->has_map && session->clocks.running && session->status.seat != SEAT_NONE;
    bool has_news = session->confirmed.fresh;
    session->confirmed.fresh = false;
    if (plays) {
        note_controls(&session->controls, input);
        has_news = make_due_inputs(session);
    }
    if (session->link.admitted &&
        (has_news || session->now_ns - session->sent_ns >= HEARTBEAT_NS)) {
        send_packet(session);
    }
}
