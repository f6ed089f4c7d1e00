/* Prints the transcript of a visit by this build's client to this build's server, for a release to
 * keep. Ann joins, runs east for a second, says hello, and shoots the dummy ahead of her. */
#include "tests/release/transcript/transcript.h"
#include "tests/support/wrap.h"

static Rig *rig;

WRAP(bool, transport_send, Transport *transport, PeerId peer, Channel channel, const void *data,
     size_t size)
{
    static TranscriptLine line;
    line.tick = transcript_tick(rig);
    line.up = transport != rig->transport;
    line.channel = channel;
    line.size = size;
    memcpy(line.bytes, data, size);
    transcript_write(stdout, &line);
    return REAL(transport_send)(transport, peer, channel, data, size);
}

static void hold(Guest *guest, Input input, int ticks)
{
    guest->input = input;
    rig_run(rig, ticks);
}

int main(void)
{
    MatchOptions options = transcript_match();
    rig = rig_create(&options);
    Guest *ann = rig_join(rig, "Ann", PERFECT_LINK);
    hold(ann, (Input){0}, SECONDS(0.5));
    hold(ann, (Input){.move_x = INPUT_MOVE_FULL}, SECONDS(1));
    session_say(ann->session, "Grüß dich", false);
    hold(ann, (Input){.buttons = BUTTON_WEAPON(WEAPON_BLASTER)}, 2);
    hold(ann, (Input){0}, SECONDS(1));
    rig_destroy(rig);
    return 0;
}
