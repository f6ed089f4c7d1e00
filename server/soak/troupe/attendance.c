#include "server/soak/troupe/attendance.h"

enum {
    JOIN_MAX_S = 90, /* Also for a change of map. */
    STARVED_MAX_S = 15,
};

static Findings *findings_of(const Attendance *attendance)
{
    return &attendance->results->findings;
}

Hearing attendance_hearing(const Attendance *attendance, double now_s)
{
    Hearing hearing = {.now_s = now_s,
                       .has_snapshot = attendance->results->totals.snapshots_received > 0,
                       .newest_tick = attendance->newest_tick};
    for (int i = 0; i < attendance->count; i++) {
        const Member *member = &attendance->members[i];
        if (member->player.session) {
            const SessionStatus *status = member->player.status;
            bool awaits_ticks = status->phase == SESSION_PLAYING || member->player.is_reconnecting;
            hearing.has_client |= awaits_ticks || status->phase == SESSION_DOWNLOADING;
            hearing.has_listener |= awaits_ticks && member->churn.phase == CHURN_CALM;
            hearing.paused |= status->paused;
        }
    }
    return hearing;
}

/* Other bots get snapshots, so the server's pulse says nothing of this one. */
static void check_is_fed(const Attendance *attendance, Member *member)
{
    Player *player = &member->player;
    int most_s = player_is_playing(player) && player->counted.snapshots_received > 0 ? STARVED_MAX_S
                                                                                     : JOIN_MAX_S;
    if (member->churn.phase == CHURN_CALM &&
        attendance->newest_tick > player->newest_tick + (Tick)most_s * TICK_HZ) {
        player_fail(player, "bot_out_of_step", "its snapshots have stopped, unlike the others'");
    }
}

void attendance_review(Attendance *attendance, const Pulse *pulse)
{
    for (int i = 0; i < attendance->count; i++) {
        Player *player = &attendance->members[i].player;
        if (player->has_failed) {
            continue;
        }
        if (player->has_joined) {
            if (!pulse->has_raced) {
                check_is_fed(attendance, &attendance->members[i]);
            }
        } else if (pulse->last.now_s > JOIN_MAX_S) {
            player_give_up_joining(player);
        }
    }
    if (attendance_has_settled(attendance)) {
        attendance_close_joins(attendance);
    }
}

/* It waits until all have tried, because whether anybody got in is the first thing to say. */
static void report_joins(Attendance *attendance)
{
    attendance->joins_reported = true;
    if (attendance->results->totals.bots_joined == 0) {
        findings_add(findings_of(attendance), "bot_never_joined", 0, "nobody joined: %s",
                     attendance->members[0].player.refusal.text);
        return;
    }
    for (int i = 0; i < attendance->count; i++) {
        const Player *player = &attendance->members[i].player;
        if (!player->has_joined) {
            findings_add(findings_of(attendance), "bot_never_joined", 0, "%s: %s", player->name,
                         player->refusal.text);
        }
    }
}

void attendance_close_joins(Attendance *attendance)
{
    if (attendance->joins_reported) {
        return;
    }
    for (int i = 0; i < attendance->count; i++) {
        Player *player = &attendance->members[i].player;
        if (!player->has_joined && !player->has_failed) {
            player_give_up_joining(player);
        }
    }
    report_joins(attendance);
}

bool attendance_has_settled(const Attendance *attendance)
{
    for (int i = 0; i < attendance->count; i++) {
        const Player *player = &attendance->members[i].player;
        if (!player->has_joined && !player->has_failed) {
            return false;
        }
    }
    return true;
}

bool attendance_has_all_failed(const Attendance *attendance)
{
    for (int i = 0; i < attendance->count; i++) {
        if (!attendance->members[i].player.has_failed) {
            return false;
        }
    }
    return true;
}

/* It is in the match, or its absence is a violation already. */
static bool is_accounted_for(const Attendance *attendance, const Member *member)
{
    const Player *player = &member->player;
    return player->has_failed || player->is_reconnecting ||
           (member->churn.phase == CHURN_CALM &&
            player_is_in_step(player, attendance->newest_tick));
}

bool attendance_is_complete(const Attendance *attendance)
{
    for (int i = 0; i < attendance->count; i++) {
        if (!is_accounted_for(attendance, &attendance->members[i])) {
            return false;
        }
    }
    return true;
}

void attendance_judge_absentees(Attendance *attendance)
{
    for (int i = 0; i < attendance->count; i++) {
        Member *member = &attendance->members[i];
        Player *player = &member->player;
        if (!player->has_joined || is_accounted_for(attendance, member)) {
            continue;
        }
        if (member->churn.phase == CHURN_CALM && player_is_playing(player)) {
            player_fail(player, "bot_out_of_step", "it trails the others at the end");
        } else {
            attendance->results->returns_unchecked = true;
        }
    }
}
