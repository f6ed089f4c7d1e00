#include "server/soak/audit/score_book.h"

#include <string.h>

static void post_event(ScoreBook *book, const Event *event)
{
    PlayerInfo nobody = {0};
    int actor_seat = event->actor.seat;
    int subject_seat = event->subject.seat;
    bool credited = actor_seat != SEAT_NONE && actor_seat != subject_seat;
    PlayerInfo *actor = credited ? &book->standings[actor_seat] : &nobody;
    PlayerInfo *subject = subject_seat != SEAT_NONE ? &book->standings[subject_seat] : &nobody;
    bool is_death = event->kind == EVENT_DEATH;
    actor->kills += is_death;
    actor->score += is_death && event->subject.kind == KIND_PLAYER;
    actor->deliveries += event->kind == EVENT_DELIVERY;
    actor->revives += event->kind == EVENT_REVIVE;
    subject->deaths += is_death;
    subject->spotted += event->kind == EVENT_SPOTTED;
}

/* The name of the first count that differs, or NULL. */
static const char *find_difference(const PlayerInfo *due, const PlayerInfo *held, ModeId mode)
{
    bool scores_kills = mode == MODE_DEATHMATCH || mode == MODE_TEAMS;
    return scores_kills && due->score != held->score ? "score"
           : due->kills != held->kills               ? "kills"
           : due->deaths != held->deaths             ? "deaths"
           : due->spotted != held->spotted           ? "detections"
           : due->deliveries != held->deliveries     ? "deliveries"
           : due->revives != held->revives           ? "revivals"
                                                     : NULL;
}

static void compare(const ScoreBook *book, const World *world, Findings *findings)
{
    for (int seat = 0; seat < world_seat_count(world); seat++) {
        const PlayerInfo *due = &book->standings[seat];
        const PlayerInfo *held = &world_standings(world)[seat];
        bool same_player = due->taken && held->taken && strcmp(due->name, held->name) == 0;
        const char *count = same_player ? find_difference(due, held, book->round.mode) : NULL;
        if (count) {
            findings_add(findings, "score_mismatch", world_tick(world),
                         "the events do not account for the %s of %s", count, held->name);
        }
    }
}

void score_book_check(ScoreBook *book, const World *world, Findings *findings)
{
    if (book->round.phase == PHASE_PLAY && book->round.number == world_round(world)->number) {
        int count;
        const Event *events = world_events(world, &count);
        for (int i = 0; i < count; i++) {
            post_event(book, &events[i]);
        }
        compare(book, world, findings);
    }
    book->round = *world_round(world);
    memcpy(book->standings, world_standings(world), world_seat_count(world) * sizeof(PlayerInfo));
}
