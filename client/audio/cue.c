#include "client/audio/cue.h"

#include "client/render/viewer.h"
#include "shared/base/memory.h"

#define FULL_WITHIN_M 5.0F
#define SILENT_BEYOND_M 34.0F
#define HARD_PAN_M 14.0F
#define FAR_EAR 0.15F /* What is left in the other ear, at the widest. */
#define SILENCE SOUND_COUNT

static Cue everywhere(Sound sound)
{
    return sound == SILENCE ? (Cue){0} : (Cue){sound, 1, 1};
}

static Cue from_place(Sound sound, Vec2 offset)
{
    float near =
        clampf((SILENT_BEYOND_M - vec2_length(offset)) / (SILENT_BEYOND_M - FULL_WITHIN_M), 0, 1);
    float pan = clampf(offset.x / HARD_PAN_M, -1, 1);
    Cue cue = everywhere(sound);
    cue.left *= near * near * lerpf(1, FAR_EAR, maxf(pan, 0));
    cue.right *= near * near * lerpf(1, FAR_EAR, maxf(-pan, 0));
    return cue;
}

/* A noise comes with the event that made it, unless that was out of sight. Either way it is one
 * sound, and the mixer plays the same sound only once in a frame. */
static Sound sound_of_noise(const Event *noise)
{
    switch (noise->weapon) {
    case WEAPON_NONE:
        return SOUND_STEP;
    case WEAPON_GRENADE:
        return SOUND_BLAST;
    case WEAPON_DECOY:
        return SOUND_BOUNCE;
    default:
        return SOUND_SHOT;
    }
}

static bool viewer_lost(const View *view, const Event *end)
{
    const PlayerInfo *own = view_player_info(view, view->seat);
    if (mode_info(view->round.mode)->sides == SIDES_ALL_TOGETHER || end->amount != OUTCOME_WON) {
        return end->amount != OUTCOME_WON;
    }
    return own != NULL && end->actor.seat != view->seat &&
           !team_is_shared(own->team, view->round.winning_team);
}

/* The events that sound the same to everyone. */
static Sound plain_sound_of(EventKind kind)
{
    static const struct {
        EventKind kind;
        Sound sound;
    } sounds[] = {
        {EVENT_SWING, SOUND_SWING},       {EVENT_THROW, SOUND_THROW},
        {EVENT_BOUNCE, SOUND_BOUNCE},     {EVENT_IMPACT, SOUND_IMPACT},
        {EVENT_BLAST, SOUND_BLAST},       {EVENT_SUSPECTED, SOUND_SUSPECTED},
        {EVENT_SPOTTED, SOUND_SPOTTED},   {EVENT_DEATH, SOUND_DEATH},
        {EVENT_SPAWN, SOUND_SPAWN},       {EVENT_REVIVE, SOUND_REVIVE},
        {EVENT_PICKUP, SOUND_PICKUP},     {EVENT_DROP, SOUND_DROP},
        {EVENT_DELIVERY, SOUND_DELIVERY}, {EVENT_USE, SOUND_LATCH},
        {EVENT_BREAK, SOUND_SMASH},       {EVENT_UNLOCK, SOUND_REVIVE},
        {EVENT_VOLLEY, SOUND_BLAST},      {EVENT_ALARM, SOUND_ALARM},
    };
    for (int i = 0; i < COUNT_OF(sounds); i++) {
        if (sounds[i].kind == kind) {
            return sounds[i].sound;
        }
    }
    return SILENCE;
}

static Sound sound_of(const View *view, const Event *event)
{
    const bool by_viewer = viewer_is(view, event->actor);
    switch (event->kind) {
    case EVENT_SHOT:
        return kind_is_creature(event->actor.kind) ? SOUND_CREATURE_SHOT : SOUND_SHOT;
    case EVENT_HIT:
        return viewer_is(view, event->subject) ? SOUND_HURT : SOUND_HIT;
    case EVENT_NOISE:
        return sound_of_noise(event);
    case EVENT_CALL:
        return event->actor.kind == KIND_CROW ? SOUND_CAW : SOUND_SHOUT;
    case EVENT_ROUND_START:
        return !mode_info(view->round.mode)->endless ? SOUND_ROUND_START : SILENCE;
    case EVENT_ROUND_END:
        return viewer_lost(view, event) ? SOUND_DEFEAT : SOUND_VICTORY;
    case EVENT_FINISH:
        return by_viewer ? SOUND_DELIVERY : SILENCE;
    case EVENT_SETBACK:
        return by_viewer ? SOUND_DROP : SILENCE;
    case EVENT_CHALLENGE:
    case EVENT_TARGET:
    case EVENT_OBJECTIVE:
        return by_viewer ? SOUND_MENU_CHOOSE : SILENCE;
    default:
        return plain_sound_of(event->kind);
    }
}

Cue cue_of_event(const View *view, const Event *event, Vec2 listener)
{
    Sound sound = sound_of(view, event);
    bool announced = event->kind == EVENT_DELIVERY || event->kind == EVENT_ROUND_START ||
                     event->kind == EVENT_ROUND_END || event->kind == EVENT_OBJECTIVE ||
                     event->kind == EVENT_ALARM;
    if (announced) {
        return everywhere(sound);
    }
    return event->placed ? from_place(sound, vec2_sub(event->position, listener)) : (Cue){0};
}
