/* Which of a run's bots have joined and are still in the match, and the violations of the rest. */
#pragma once

#include "server/soak/troupe/churn.h"
#include "server/soak/troupe/pulse.h"

typedef struct {
    Player player;
    Churn churn;
    int frames_to_join;
} Member;

typedef struct {
    Results *results;
    Member *members;
    int count;
    Tick newest_tick; /* That any bot holds. */
    bool joins_reported;
} Attendance;

Hearing attendance_hearing(const Attendance *attendance, double now_s);

/* Call once a frame. Fails those who are overdue, or whose snapshots have stopped. */
void attendance_review(Attendance *attendance, const Pulse *pulse);

/* Whoever has not played yet never will. */
void attendance_close_joins(Attendance *attendance);

/* Every bot has played, or has failed. */
bool attendance_has_settled(const Attendance *attendance);

bool attendance_has_all_failed(const Attendance *attendance);

/* Each bot is in the match, or its absence is a violation already. */
bool attendance_is_complete(const Attendance *attendance);

/* For when no more time can be given to those who are not. */
void attendance_judge_absentees(Attendance *attendance);
