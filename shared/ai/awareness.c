#include "shared/ai/awareness.h"

#include "shared/base/require.h"
#include "shared/math/scalar.h"

Awareness awareness_make(bool patrols)
{
    AwarenessState calm_state = patrols ? AWARENESS_PATROL : AWARENESS_IDLE;
    return (Awareness){.state = calm_state, .calm_state = calm_state};
}

AwarenessParameters awareness_default_parameters(void)
{
    return (AwarenessParameters){
        .detect_near_s = 0.5F,
        .detect_far_s = 1.4F,
        .pause_s = 0.6F,
        .persist_s = 1.5F,
        .look_s = 2.5F,
        .search_s = 5,
        .give_up_s = 12,
    };
}

bool awareness_is_alert(AwarenessState state)
{
    return state == AWARENESS_CHASE || state == AWARENESS_SEARCH;
}

const char *awareness_state_name(AwarenessState state)
{
    static const char *const NAMES[AWARENESS_STATE_COUNT] = {
        [AWARENESS_IDLE] = "idle",
        [AWARENESS_PATROL] = "patrol",
        [AWARENESS_SUSPICIOUS] = "suspicious",
        [AWARENESS_CHASE] = "chase",
        [AWARENESS_SEARCH] = "search",
        [AWARENESS_RETURN] = "return",
    };
    REQUIRE((unsigned)state < AWARENESS_STATE_COUNT);
    return NAMES[state];
}

static void enter(Awareness *awareness, AwarenessState state)
{
    awareness->state = state;
    awareness->quiet_s = 0;
    awareness->looked_s = 0;
}

void awareness_hunt(Awareness *awareness, Vec2 quarry, Vec2 quarry_velocity)
{
    enter(awareness, AWARENESS_CHASE);
    awareness->suspicion = 1;
    awareness->focus = quarry;
    awareness->seen_velocity = quarry_velocity;
}

static Decision watch(Awareness *awareness, const AwarenessParameters *parameters,
                      const Stimuli *stimuli, float dt_s)
{
    float range_fraction = clampf(stimuli->seen_range_fraction, 0, 1);
    float detect_s = lerpf(parameters->detect_near_s, parameters->detect_far_s, range_fraction);
    awareness->suspicion += dt_s / maxf(detect_s, dt_s);
    if (awareness->suspicion >= 1 || stimuli->hurt) {
        bool spotted = awareness->state != AWARENESS_CHASE;
        awareness_hunt(awareness, stimuli->seen_at, stimuli->seen_velocity);
        return (Decision){INTENT_PURSUE, .may_attack = true, .spotted = spotted};
    }
    enter(awareness,
          awareness_is_alert(awareness->state) ? AWARENESS_SEARCH : AWARENESS_SUSPICIOUS);
    awareness->focus = stimuli->seen_at;
    awareness->seen_velocity = stimuli->seen_velocity;
    return (Decision){.intent = INTENT_STARE};
}

static void attend_to(Awareness *awareness, Vec2 place)
{
    awareness->focus = place;
    awareness->seen_velocity = vec2(0, 0);
    awareness->looked_s = 0;
}

/* Takes the most urgent news, if there is any that the creature cares for. */
static bool take_news(Awareness *awareness, const AwarenessParameters *parameters,
                      const Stimuli *stimuli)
{
    bool chasing = awareness->state == AWARENESS_CHASE;
    if (stimuli->hurt) {
        attend_to(awareness, stimuli->hurt_from);
        awareness->suspicion = 1;
        enter(awareness, chasing ? AWARENESS_CHASE : AWARENESS_SEARCH);
        return true;
    }
    if (chasing || !(stimuli->told || stimuli->heard)) {
        return false;
    }
    attend_to(awareness, stimuli->told ? stimuli->told_at : stimuli->heard_at);
    if (stimuli->told || awareness->state == AWARENESS_SEARCH) {
        enter(awareness, AWARENESS_SEARCH);
    } else if (awareness->state == AWARENESS_SUSPICIOUS) {
        /* A run of footsteps does not keep it standing. */
        awareness->quiet_s = minf(awareness->quiet_s, parameters->pause_s);
    } else {
        enter(awareness, AWARENESS_SUSPICIOUS);
    }
    return true;
}

static void look_into_it(Awareness *awareness, const AwarenessParameters *parameters, bool arrived,
                         float dt_s)
{
    if (arrived || awareness->looked_s > 0 || awareness->quiet_s >= parameters->give_up_s) {
        awareness->looked_s += dt_s;
    }
    bool searching = awareness->state == AWARENESS_SEARCH;
    if (awareness->looked_s > (searching ? parameters->search_s : parameters->look_s)) {
        enter(awareness, AWARENESS_RETURN);
    }
}

static void let_time_pass(Awareness *awareness, const AwarenessParameters *parameters, bool arrived,
                          float dt_s)
{
    bool was_staring = awareness->quiet_s < parameters->pause_s;
    awareness->quiet_s =
        minf(awareness->quiet_s + dt_s, parameters->give_up_s + parameters->persist_s);
    switch (awareness->state) {
    case AWARENESS_CHASE:
        if (awareness->quiet_s >= parameters->persist_s) {
            enter(awareness, AWARENESS_SEARCH);
        }
        break;
    case AWARENESS_SUSPICIOUS:
        look_into_it(awareness, parameters, arrived && !was_staring, dt_s);
        break;
    case AWARENESS_SEARCH:
        look_into_it(awareness, parameters, arrived, dt_s);
        break;
    case AWARENESS_RETURN:
        if (arrived) {
            enter(awareness, awareness->calm_state);
        }
        break;
    default:
        break;
    }
}

static Intent intent_of(const Awareness *awareness, const AwarenessParameters *parameters)
{
    if (awareness->looked_s > 0) {
        return INTENT_LOOK_AROUND;
    }
    switch (awareness->state) {
    case AWARENESS_SUSPICIOUS:
        return awareness->quiet_s < parameters->pause_s ? INTENT_STARE : INTENT_INVESTIGATE;
    case AWARENESS_CHASE:
    case AWARENESS_SEARCH:
        return INTENT_PURSUE;
    case AWARENESS_RETURN:
        return INTENT_GO_HOME;
    default:
        return INTENT_ROUTINE;
    }
}

Decision awareness_step(Awareness *awareness, const AwarenessParameters *parameters,
                        const Stimuli *stimuli, float dt_s)
{
    if (stimuli->seen) {
        return watch(awareness, parameters, stimuli, dt_s);
    }
    if (awareness->state != AWARENESS_CHASE) {
        float drain = dt_s / maxf(2 * parameters->detect_far_s, dt_s);
        awareness->suspicion = maxf(awareness->suspicion - drain, 0);
    }
    /* An arrival at the old focus says nothing about a new one. */
    bool has_news = take_news(awareness, parameters, stimuli);
    let_time_pass(awareness, parameters, stimuli->arrived && !has_news, dt_s);
    return (Decision){.intent = intent_of(awareness, parameters)};
}
