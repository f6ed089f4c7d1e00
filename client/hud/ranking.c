#include "client/hud/ranking.h"

#include <stddef.h>
#include <string.h>

#include "shared/base/memory.h"

static Rank rank_of(const View *view, int seat)
{
    Rank rank = {seat, 1};
    for (int other = 0; other < view->seat_count; other++) {
        rank.place += view->player_infos[other].taken &&
                      view->player_infos[other].score > view->player_infos[seat].score;
    }
    return rank;
}

static bool is_ahead(const PlayerInfo *a, const PlayerInfo *b)
{
    return a->score != b->score ? a->score > b->score : a->deaths < b->deaths;
}

Ranking ranking_make(const View *view, int limit)
{
    Ranking ranking = {0};
    limit = clamp_int(limit, 1, RANKING_ROWS_MAX);
    for (int seat = 0; seat < view->seat_count; seat++) {
        if (!view->player_infos[seat].taken) {
            continue;
        }
        int row = ranking.count;
        while (row > 0 && is_ahead(&view->player_infos[seat],
                                   &view->player_infos[ranking.rows[row - 1].seat])) {
            row--;
        }
        ranking.left_out += ranking.count == limit;
        ranking.count = min_int(ranking.count + 1, limit);
        if (row < limit) {
            memmove(&ranking.rows[row + 1], &ranking.rows[row],
                    (size_t)(ranking.count - 1 - row) * sizeof(Rank));
            ranking.rows[row].seat = seat;
        }
    }
    bool viewer_missing = view_player_info(view, view->seat) != NULL;
    for (int row = 0; row < ranking.count; row++) {
        viewer_missing = viewer_missing && ranking.rows[row].seat != view->seat;
        bool takes_viewer = viewer_missing && row + 1 == ranking.count;
        ranking.rows[row] = rank_of(view, takes_viewer ? view->seat : ranking.rows[row].seat);
    }
    return ranking;
}

typedef struct {
    const char *title;
    const char *unit;
    Icon *icon;
    int (*count)(const PlayerInfo *standing);
} Contest;

static int deliveries(const PlayerInfo *standing)
{
    return standing->deliveries;
}

static int points_if_unseen(const PlayerInfo *standing)
{
    return standing->spotted == 0 && standing->deliveries > 0 ? standing->score : 0;
}

static int backstabs(const PlayerInfo *standing)
{
    return standing->backstabs;
}

static int revives(const PlayerInfo *standing)
{
    return standing->revives;
}

static int kills(const PlayerInfo *standing)
{
    return standing->kills;
}

static int times_spotted(const PlayerInfo *standing)
{
    return standing->spotted;
}

static int deaths(const PlayerInfo *standing)
{
    return standing->deaths;
}

static int awards_held(const Award *given, int count, int seat)
{
    int held = 0;
    for (int i = 0; i < count; i++) {
        held += given[i].seat == seat;
    }
    return held;
}

/* A tie goes to whoever has fewer of the awards given so far. */
static Award judge(const View *view, Contest contest, const Award *given, int count)
{
    Award award = {contest.title, contest.unit, contest.icon, SEAT_NONE, 0};
    for (int seat = 0; seat < view->seat_count; seat++) {
        int amount = view->player_infos[seat].taken ? contest.count(&view->player_infos[seat]) : 0;
        if (amount > award.amount ||
            (amount == award.amount &&
             awards_held(given, count, seat) < awards_held(given, count, award.seat))) {
            award.seat = seat;
            award.amount = amount;
        }
    }
    return award;
}

int ranking_awards(const View *view, Award awards[AWARDS_MAX])
{
    static const Contest contests[] = {
        {"Master thief", "delivered", icon_gem, deliveries},
        {"Ghost", "points, unseen", icon_star, points_if_unseen},
        {"Guardian angel", "revived", icon_cross, revives},
        {"Assassin", "from behind", icon_sword, backstabs},
        {"Deadliest", "taken down", icon_blaster, kills},
        {"Centre of attention", "\u00D7 spotted", icon_eye, times_spotted},
        {"Bravest", "\u00D7 fallen", icon_skull, deaths},
    };
    int count = 0;
    for (int i = 0; i < COUNT_OF(contests) && count < AWARDS_MAX; i++) {
        awards[count] = judge(view, contests[i], awards, count);
        count += awards[count].seat != SEAT_NONE;
    }
    return count;
}
