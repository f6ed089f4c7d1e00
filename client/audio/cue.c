#include "client/audio/cue.h"

#include "client/render/viewer.h"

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

static Sound sound_of(const View *view, const Event *event)
{
    bool to_viewer = viewer_is(view, event->subject);
    switch (event->kind) {
    case EVENT_SHOT:
        return kind_is_creature(event->actor.kind) ? SOUND_CREATURE_SHOT : SOUND_SHOT;
    case EVENT_SWING:
        return SOUND_SWING;
    case EVENT_THROW:
        return SOUND_THROW;
    case EVENT_BOUNCE:
        return SOUND_BOUNCE;
    case EVENT_IMPACT:
        return SOUND_IMPACT;
    case EVENT_HIT:
        return to_viewer ? SOUND_HURT : SOUND_HIT;
    case EVENT_BLAST:
        return SOUND_BLAST;
    case EVENT_NOISE:
        return sound_of_noise(event);
    case EVENT_CALL:
        return event->actor.kind == KIND_CROW ? SOUND_CAW : SOUND_SHOUT;
    case EVENT_SUSPECTED:
        return SOUND_SUSPECTED;
    case EVENT_SPOTTED:
        return SOUND_SPOTTED;
    case EVENT_DEATH:
        return SOUND_DEATH;
    case EVENT_SPAWN:
        return SOUND_SPAWN;
    case EVENT_REVIVE:
        return SOUND_REVIVE;
    case EVENT_PICKUP:
        return SOUND_PICKUP;
    case EVENT_DROP:
        return SOUND_DROP;
    case EVENT_DELIVERY:
        return SOUND_DELIVERY;
    case EVENT_ROUND_START:
        return !mode_info(view->round.mode)->endless ? SOUND_ROUND_START : SILENCE;
    case EVENT_ROUND_END:
        return viewer_lost(view, event) ? SOUND_DEFEAT : SOUND_VICTORY;
    case EVENT_ALARM:
        return SOUND_ALARM;
    case EVENT_OBJECTIVE:
        return viewer_is(view, event->actor) ? SOUND_MENU_CHOOSE : SILENCE;
    default:
        return SILENCE;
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
