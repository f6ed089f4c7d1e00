/* Every number of the game. A row is: group, name, default, least, most, unit, meaning.
 * It is `tuning.group_name` in code and `group.name` on the command line. */
#pragma once

/* clang-format off */
#define TUNING_TABLE(ROW) \
    ROW(world, gravity, 10, 0, 100, "m/s2", "Pull on things in flight") \
    ROW(world, wind_max, 1.5F, 0, 20, "m/s2", "Strongest wind that a round draws") \
    ROW(world, bush_reveal, 2, 0, 50, "m", "A bush hides its occupant from beyond this") \
    ROW(world, rewind_max, 0.25F, 0, 0.25F, "s", "Longest lag compensation; 0 turns it off") \
    ROW(player, health, 100, 1, 1000, "hp", "Health at spawn") \
    ROW(player, run_speed, 6, 0.5F, 30, "m/s", "Running") \
    ROW(player, sneak_speed, 2.5F, 0.5F, 30, "m/s", "Sneaking, which is silent") \
    ROW(player, carry_speed, 4, 0.5F, 30, "m/s", "Running with a treasure") \
    ROW(player, step_noise, 6, 0, 50, "m", "How far running is heard") \
    ROW(player, sight, 24, 4, 64, "m", "How far players see") \
    ROW(player, heal_delay, 6, 0, 3600, "s", "Time unhurt before health returns") \
    ROW(player, heal_rate, 10, 0, 60, "hp/s", "How fast health returns") \
    ROW(player, ping_time, 8, 1, 60, "s", "How long a ping shows") \
    ROW(blaster, damage, 13, 0, 1000, "hp", "Each of the two bolts") \
    ROW(blaster, speed, 40, 5, 300, "m/s", "Speed of its bolts") \
    ROW(blaster, reach, 24, 1, 200, "m", "How far its bolts fly") \
    ROW(blaster, interval, 0.3F, 0.05F, 10, "s", "Between volleys") \
    ROW(blaster, heat, 0.7F, 0, 10, "s", "Cooling time that each volley adds") \
    ROW(blaster, overheat, 2.4F, 0.1F, 60, "s", "Cooling time at which it locks until cold") \
    ROW(blaster, noise, 14, 0, 100, "m", "How far a volley is heard") \
    ROW(sword, damage, 45, 0, 1000, "hp", "From the front or side") \
    ROW(sword, reach, 1.7F, 0.5F, 5, "m", "From the wielder's centre to the tip") \
    ROW(sword, arc, 120, 10, 360, "deg", "Width of a swing") \
    ROW(sword, swing, 0.15F, 0.05F, 1, "s", "Length of a swing") \
    ROW(sword, interval, 0.55F, 0.1F, 10, "s", "Between swings") \
    ROW(sword, back_arc, 140, 0, 360, "deg", "Width of what counts as from behind") \
    ROW(throw, speed, 15, 1, 100, "m/s", "Speed at force 100") \
    ROW(throw, interval, 0.5F, 0.1F, 10, "s", "Between throws of one weapon") \
    ROW(throw, carried, 2, 0, 9, "count", "Grenades carried, and decoys") \
    ROW(throw, refill, 10, 0.1F, 600, "s", "For one grenade or decoy to come back") \
    ROW(grenade, damage, 90, 0, 1000, "hp", "At the centre of the blast") \
    ROW(grenade, edge_damage, 45, 0, 1000, "hp", "At the edge of the blast") \
    ROW(grenade, radius, 3, 0.5F, 20, "m", "Reach of the blast") \
    ROW(grenade, fuse, 0.8F, 0, 10, "s", "From first contact to the blast") \
    ROW(grenade, bounce, 0.2F, 0, 1, "ratio", "Speed kept at a bounce") \
    ROW(grenade, push, 5, 0, 100, "m/s", "Speed that a blast gives a player at its centre") \
    ROW(grenade, noise, 18, 0, 100, "m", "How far a blast is heard") \
    ROW(decoy, bounce, 0.55F, 0, 1, "ratio", "Speed kept at a bounce") \
    ROW(decoy, noise, 9, 0, 100, "m", "How far each bounce is heard") \
    ROW(decoy, life, 6, 1, 60, "s", "How long a thrown decoy lasts") \
    ROW(barrel, damage, 110, 0, 1000, "hp", "At the centre of its blast") \
    ROW(barrel, edge_damage, 40, 0, 1000, "hp", "At the edge of its blast") \
    ROW(barrel, radius, 3.5F, 0.5F, 20, "m", "Reach of its blast") \
    ROW(awareness, near_time, 0.5F, 0.02F, 60, "s", "To detect a player up close") \
    ROW(awareness, far_time, 1.4F, 0.02F, 60, "s", "To detect a player at the cone's end") \
    ROW(awareness, chase_time, 2.5F, 0, 60, "s", "A chase goes on this long without sight") \
    ROW(awareness, search_time, 4, 0, 120, "s", "Spent looking round before giving up") \
    ROW(creature, replace, 30, 1, 3600, "s", "Until a killed creature is replaced") \
    ROW(guard, health, 50, 1, 1000, "hp", "Four blaster bolts") \
    ROW(guard, fov, 90, 1, 360, "deg", "Field of view") \
    ROW(guard, range, 10, 1, 64, "m", "Length of the cone") \
    ROW(guard, walk_speed, 1.8F, 0, 30, "m/s", "On patrol") \
    ROW(guard, run_speed, 4.4F, 0, 30, "m/s", "In a chase") \
    ROW(guard, turn_rate, 200, 1, 3600, "deg/s", "Fastest turn") \
    ROW(guard, aim_time, 0.5F, 0, 10, "s", "It shows its aim this long before it fires") \
    ROW(guard, reload, 0.5F, 0, 10, "s", "From a shot to the next aim") \
    ROW(guard, damage, 30, 0, 1000, "hp", "Each bolt") \
    ROW(guard, bolt_speed, 26, 5, 300, "m/s", "Speed of its bolts") \
    ROW(guard, call, 14, 0, 100, "m", "How far its call to others carries") \
    ROW(squad, spacing, 1.4F, 0.9F, 10, "m", "Between places in the formation") \
    ROW(troll, health, 260, 1, 5000, "hp", "Twenty blaster bolts") \
    ROW(troll, fov, 150, 1, 360, "deg", "Field of view") \
    ROW(troll, range, 8, 1, 64, "m", "Length of the cone") \
    ROW(troll, walk_speed, 1.2F, 0, 30, "m/s", "At ease") \
    ROW(troll, run_speed, 3.8F, 0, 30, "m/s", "In a chase") \
    ROW(troll, turn_rate, 60, 1, 3600, "deg/s", "Fastest turn") \
    ROW(troll, smell, 7, 0, 50, "m", "How far upwind it smells") \
    ROW(troll, reach, 1.9F, 0.5F, 10, "m", "Reach of its club") \
    ROW(troll, wind_up, 0.45F, 0, 10, "s", "It raises its club this long before it strikes") \
    ROW(troll, damage, 70, 0, 1000, "hp", "Each blow") \
    ROW(crow, range, 5, 1, 64, "m", "How far it sees, all round") \
    ROW(crow, walk_speed, 0.7F, 0, 30, "m/s", "At ease") \
    ROW(crow, flee_speed, 6, 0, 30, "m/s", "Scattering") \
    ROW(crow, caw, 14, 0, 100, "m", "How far a caw carries") \
    ROW(turret, health, 130, 1, 5000, "hp", "Ten blaster bolts") \
    ROW(turret, fov, 40, 1, 360, "deg", "Field of view") \
    ROW(turret, range, 16, 1, 64, "m", "Length of the cone") \
    ROW(turret, sweep, 100, 0, 360, "deg", "Width of its sweep") \
    ROW(turret, sweep_rate, 22, 0, 3600, "deg/s", "Pace of its sweep") \
    ROW(turret, turn_rate, 90, 1, 3600, "deg/s", "Fastest turn") \
    ROW(turret, aim_time, 0.5F, 0, 10, "s", "It shows its aim this long before it fires") \
    ROW(turret, reload, 0.2F, 0, 10, "s", "From a shot to the next aim") \
    ROW(turret, damage, 25, 0, 1000, "hp", "Each bolt") \
    ROW(turret, bolt_speed, 30, 5, 300, "m/s", "Speed of its bolts") \
    ROW(round, warmup, 3, 0, 600, "s", "Before play") \
    ROW(round, length, 300, 1, 86400, "s", "The clock of a round") \
    ROW(round, results, 15, 0.1F, 600, "s", "Results and the vote") \
    ROW(round, protection, 2, 0, 60, "s", "A new body cannot be hurt or noticed, until it attacks") \
    ROW(heist, treasures, 2, 1, 100, "count", "Treasures in a round, before those for each player") \
    ROW(heist, treasures_each, 2.25F, 0, 100, "count", "More treasures for each player") \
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
