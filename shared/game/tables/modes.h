/* The game modes. A row is: enumerator, name, and the members of its ModeInfo (mode.h).
 * The name also finds its rules.
 * The order is on the wire and in recordings: add rows at the end. */
#pragma once

/* clang-format off */
#define MODE_TABLE(ROW) \
    ROW(HEIST, heist, \
        .help = "Carry every treasure to the exit before time runs out. Stay out of the cones.", \
        .sides = SIDES_ALL_TOGETHER, .scoring = SCORING_DELIVERIES, .on_ballot = true, \
        .revives = true, \
        .uses = FEATURE_TREASURE | FEATURE_EXIT, .needs = FEATURE_TREASURE | FEATURE_EXIT) \
    ROW(DEATHMATCH, deathmatch, \
        .help = "Every player for themself. The creatures hunt everyone, so noise is a weapon.", \
        .sides = SIDES_EACH_ALONE, .scoring = SCORING_KILLS, .on_ballot = true) \
    ROW(TEAMS, teams, \
        .help = "Outscore the other team. You see whatever your teammates see.", \
        .sides = SIDES_TWO_TEAMS, .scoring = SCORING_KILLS, .on_ballot = true) \
    ROW(RANGE, range, \
        .help = "Learn the ropes, then go for medals in five challenges. Follow the signs.", \
        .sides = SIDES_ALL_TOGETHER, .scoring = SCORING_NONE, .endless = true, \
        .uses = FEATURE_TREASURE | FEATURE_EXIT | FEATURE_STATIONS, \
        .objectives_name = "Your first heist", .objectives_station = "lesson", \
        OBJECTIVES( \
            {"Sneak", "Hold the button and move. Guards hear running, but not sneaking.", \
             .button = BUTTON_SNEAK, .event = EVENT_KIND_COUNT}, \
            {"Throw a decoy", "Hold to aim, and let go. The guard goes to look at the noise.", \
             .button = BUTTON_WEAPON(WEAPON_DECOY), .event = EVENT_THROW}, \
            {"Backstab", "Sneak up behind a guard, outside its cone, and swing.", \
             .button = BUTTON_WEAPON(WEAPON_SWORD), .event = EVENT_DEATH, .least_amount = 1}, \
            {"Steal", "Touch the treasure to take it.", .event = EVENT_PICKUP}, \
            {"Leave", "Carry the treasure to the green exit.", .event = EVENT_DELIVERY}))

/* The numbers that hosts may tune, in the form that tuning.h gives. */
#define MODE_TUNING(ROW) \
    ROW(round, warmup, 3, 0, 600, "s", "Before play") \
    ROW(round, stragglers, 30, 0, 3600, "s", "For the rest of a lobby, once most are ready") \
    ROW(round, length, 300, 1, 86400, "s", "The clock of a round") \
    ROW(round, results, 15, 0.1F, 600, "s", "Results and the vote") \
    ROW(round, protection, 2, 0, 60, "s", "A new body cannot be hurt or noticed, until it attacks") \
    ROW(heist, treasures, 7, 1, 100, "count", "Treasures in a round, before those for each player") \
    ROW(heist, treasures_each, 2.7F, 0, 100, "count", "More treasures for each player") \
    ROW(heist, alarm, 10, 0, 600, "s", "Taken off the clock by any kill but a backstab") \
    ROW(heist, revive, 2, 0, 60, "s", "To revive a teammate") \
    ROW(heist, respawn, 15, 0, 600, "s", "Until the downed come back by themselves") \
    ROW(heist, delivery_score, 10, 0, 1000, "points", "For each treasure delivered") \
    ROW(heist, revive_score, 3, 0, 1000, "points", "For each revival") \
    ROW(heist, unseen_score, 15, 0, 1000, "points", "For a round without being spotted") \
    ROW(deathmatch, score_limit, 15, 1, 100000, "points", "Wins a deathmatch") \
    ROW(deathmatch, respawn, 3, 0, 600, "s", "From a death to a new body, in teams too") \
    ROW(deathmatch, credit, 5, 0, 60, "s", "A death scores for the last rival to hit within this") \
    ROW(teams, score_limit, 30, 1, 100000, "points", "Wins a team match")
/* clang-format on */
