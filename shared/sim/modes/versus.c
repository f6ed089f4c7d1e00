/* Deathmatch and its two-team form: a rival's death scores, and creatures score nothing. */
#include "shared/sim/core/round.h"

static void score_deaths(World *world)
{
    for (int i = 0; i < world->events.count; i++) {
        const Event *event = &world->events.items[i];
        const int scorer = event->actor.seat;
        if (event->kind == EVENT_DEATH && event->subject.kind == KIND_PLAYER &&
            scorer != SEAT_NONE && scorer != event->subject.seat) {
            PlayerInfo *standing = &world->player_infos[scorer];
            standing->score++;
            world->round.team_scores[standing->team] += standing->team != TEAM_NONE;
        }
    }
}

static void begin_deathmatch(World *world)
{
    world->round.goal = (int)world->tuning.deathmatch_score_limit;
}

static void judge_deathmatch(World *world, bool time_up)
{
    int best = 0;
    int leader = SEAT_NONE;
    for (int seat = 0; seat < world->seats_used; seat++) {
        const int score = world->player_infos[seat].score;
        if (score >= best) {
            leader = score > best ? seat : SEAT_NONE;
            best = score;
        }
    }
    if (time_up || best >= world->round.goal) {
        round_finish(world, leader != SEAT_NONE ? OUTCOME_WON : OUTCOME_DRAWN, TEAM_NONE, leader);
    }
}

const ModeRules mode_deathmatch = {
    .begin = begin_deathmatch,
    .step = score_deaths,
    .judge = judge_deathmatch,
};

static void begin_teams(World *world)
{
    world->round.goal = (int)world->tuning.teams_score_limit;
}

static void judge_teams(World *world, bool time_up)
{
    const int blue = world->round.team_scores[TEAM_BLUE];
    const int orange = world->round.team_scores[TEAM_ORANGE];
    if (!time_up && max_int(blue, orange) < world->round.goal) {
        return;
    }
    if (blue == orange) {
        round_finish(world, OUTCOME_DRAWN, TEAM_NONE, SEAT_NONE);
    } else {
        round_finish(world, OUTCOME_WON, blue > orange ? TEAM_BLUE : TEAM_ORANGE, SEAT_NONE);
    }
}

const ModeRules mode_teams = {
    .begin = begin_teams,
    .step = score_deaths,
    .judge = judge_teams,
};
