#include "client/app/director.h"

#include "client/render/viewer.h"

#define SHOT_LEAST_S 4.0F
#define LOYALTY 2.0F  /* The lead that another needs for a cut. It wears off, */
#define BORED_S 20.0F /* in this long. */
#define NEAR_M 12.0F

static float interest_in(const View *view, const EntityView *body)
{
    const PlayerInfo *player = view_player_info(view, body->seat);
    float interest = (body->flags & ENTITY_CARRYING ? 3.0F : 0) +
                     (player != NULL && !player->bot ? 1.5F : 0) + (body->progress > 0 ? 3.0F : 0) +
                     minf(vec2_length(body->velocity), 1);
    for (int i = 0; i < view->entity_count; i++) {
        const EntityView *other = &view->entities[i];
        const float nearness = maxf(1 - vec2_distance(other->position, body->position) / NEAR_M, 0);
        if (other->subject_seat == body->seat) {
            interest += other->state == AWARENESS_CHASE ? 5 : 3 * other->suspicion;
        }
        const bool is_rival =
            other->kind == KIND_PLAYER && other != body && !team_is_shared(other->team, body->team);
        interest += nearness * (is_rival                       ? 5.0F
                                : kind_flies(other->kind)      ? 1
                                : kind_is_hostile(other->kind) ? 0.7F
                                                               : 0);
    }
    return interest;
}

int director_choose(Director *director, const View *view, float elapsed_s)
{
    enum { CANDIDATES_MAX = 32 };
    director->shot_s += elapsed_s;
    const bool has_subject = viewer_body_of(view, director->seat) != NULL;
    if (director->shot_s < (has_subject ? SHOT_LEAST_S : 1)) {
        return director->seat;
    }
    int best = director->seat;
    float most = -1;
    for (int i = 0, weighed = 0; i < view->entity_count && weighed < CANDIDATES_MAX; i++) {
        const EntityView *body = &view->entities[i];
        if (body->kind != KIND_PLAYER) {
            continue;
        }
        weighed++;
        const float interest =
            interest_in(view, body) + (body->seat == director->seat
                                           ? LOYALTY * maxf(1 - director->shot_s / BORED_S, -0.3F)
                                           : 0);
        if (interest > most) {
            most = interest;
            best = body->seat;
        }
    }
    director->shot_s = best == director->seat ? director->shot_s : 0;
    director->seat = best;
    return best;
}
