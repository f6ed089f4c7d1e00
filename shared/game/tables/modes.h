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
            {"Leave", "Carry the treasure to the green exit.", .event = EVENT_DELIVERY})) \
    ROW(HUNT, hunt, \
        .help = "Thieves carry off the loot. Wardens, who see only by their torches, catch them.", \
        .sides = SIDES_THIEVES_AND_WARDENS, .scoring = SCORING_DELIVERIES, .on_ballot = true, \
        .revives = true, .length_s = TUNED(hunt_half), \
        .uses = FEATURE_TREASURE | FEATURE_EXIT, .needs = FEATURE_TREASURE | FEATURE_EXIT) \
    ROW(ARTILLERY, artillery, \
        .help = "Aim, read the wind, and fire with everyone else. The last one standing wins.", \
        .sides = SIDES_EACH_ALONE, .scoring = SCORING_POINTS, .on_ballot = true, \
        .in_volleys = true) \
    ROW(BARRAGE, barrage, .help = "Artillery in two teams. The last team standing wins.", \
        .sides = SIDES_TWO_TEAMS, .scoring = SCORING_POINTS, .in_volleys = true)


/* The numbers that hosts may tune, in the form that tuning.h gives. */
#define MODE_TUNING(ROW) \
    ROW(round, warmup, 3, 0, 600, "s", "Before play") \
    ROW(round, stragglers, 30, 0, 3600, "s", "For the rest of a lobby, once most are ready") \
    ROW(round, length, 300, 1, 86400, "s", "The clock of a round") \
    ROW(round, results, 15, 0.1F, 600, "s", "Results and the vote") \
    ROW(round, protection, 2, 0, 60, "s", "A new body cannot be hurt or noticed, until it attacks") \
    ROW(heist, treasures, 7, 1, 100, "count", "Treasures in a round, before those for each player") \
    ROW(heist, treasures_each, 2.2F, 0, 100, "count", "More treasures for each player") \
    ROW(heist, alarm, 10, 0, 600, "s", "Taken off the clock by any kill but a backstab") \
    ROW(heist, revive, 2, 0, 60, "s", "To revive a teammate") \
    ROW(heist, respawn, 15, 0, 600, "s", "Until the downed come back by themselves") \
    ROW(heist, delivery_score, 10, 0, 1000, "points", "For each treasure delivered") \
    ROW(heist, revive_score, 3, 0, 1000, "points", "For each revival") \
    ROW(heist, unseen_score, 15, 0, 1000, "points", "For a round without being spotted") \
    ROW(deathmatch, score_limit, 15, 1, 100000, "points", "Wins a deathmatch") \
    ROW(deathmatch, respawn, 3, 0, 600, "s", "From a death to a new body, in teams too") \
    ROW(deathmatch, credit, 5, 0, 60, "s", "A death scores for the last rival to hit within this") \
    ROW(teams, score_limit, 30, 1, 100000, "points", "Wins a team match") \
    ROW(hunt, half, 180, 1, 86400, "s", "The clock of each half, unless round.length is shorter") \
    ROW(hunt, loot, 11, 1, 100, "count", "Treasures for each thief, against one warden") \
    ROW(hunt, health, 25, 1, 1000, "hp", "A thief's, so that one good shot catches them") \
    ROW(hunt, cell, 20, 0, 600, "s", "Until a caught thief is let out") \
    ROW(hunt, catch_score, 10, 0, 1000, "points", "For each thief caught") \
    ROW(warden, fov, 70, 1, 360, "deg", "Width of the torch's cone") \
    ROW(warden, range, 14, 1, 24, "m", "Its length") \
    ROW(warden, near, 2, 0, 24, "m", "How far a warden sees all round") \
    ROW(warden, turn_rate, 360, 1, 21600, "deg/s", "Fastest turn") \
    ROW(artillery, aim_time, 12, 1, 600, "s", "To move and aim for each volley") \
    ROW(artillery, speed, 24, 1, 100, "m/s", "Of a shell at full power") \
    ROW(artillery, wind_max, 2.5F, 0, 20, "m/s2", "Strongest wind") \
    ROW(artillery, gust, 0.4F, 0, 20, "m/s2", "The most that the wind changes in a volley") \
    ROW(artillery, damage, 55, 0, 1000, "hp", "At the centre of a plain shell's blast") \
    ROW(artillery, radius, 3.5F, 0.5F, 20, "m", "Reach of that blast") \
    ROW(artillery, well, 40, 0, 10000, "m3/s2", "The pull of a gravity well") \
    ROW(artillery, calm_volleys, 10, 1, 1000, "count", "Before the field starts to shrink")
/* clang-format on */
