/* The kinds of entity. A row is: enumerator, name, and the members of its KindInfo (kind.h).
 * The name is also its class in Tiled and on the console, and finds its rules and its drawing.
 * The order is on the wire and in recordings: add rows at the end. */
#pragma once

/* clang-format off */
#define KIND_TABLE(ROW) \
    ROW(PLAYER, player, \
        .traits = BODY_TRAITS | TRAIT_ESSENTIAL | TRAIT_SHOWS_MAKER, \
        .relevance = RELEVANT_IN_SIGHT, .radius_m = PLAYER_RADIUS_M, .give = 1, \
        .health = TUNED(player_health)) \
    ROW(DUMMY, dummy, .help = "A target to practise on", \
        .traits = BODY_TRAITS | TRAIT_PLACEABLE, .radius_m = PLAYER_RADIUS_M, \
        .health = FIXED(100)) \
    ROW(MARKER, marker, .traits = TRAIT_PLACEABLE | TRAIT_VISIBLE, .radius_m = 0.2F) \
    ROW(GUARD, guard, .help = "Patrols, shoots and calls the others. Stab it from behind", \
        .traits = CREATURE_TRAITS | TRAIT_JOSTLES | TRAIT_HEARS | TRAIT_PATROLS | \
                  TRAIT_STABBED_IF_CALM, \
        .radius_m = 0.4F, .give = 0.5F, .has_torch = true, .placement = PLACEMENT_PATROL, .weight = 1, \
        .health = TUNED(guard_health), .fov_deg = TUNED(guard_fov), .range_m = TUNED(guard_range), \
        .walk_speed = TUNED(guard_walk_speed), .run_speed = TUNED(guard_run_speed), \
        .turn_rate_deg_s = TUNED(guard_turn_rate), .call_m = TUNED(guard_call)) \
    ROW(TROLL, troll, .help = "Deadly, but slow to turn. It smells you from downwind", \
        .tip = "A troll! Do not fight it. Run round it, and stay downwind", \
        .traits = CREATURE_TRAITS | TRAIT_JOSTLES | TRAIT_HEARS | TRAIT_PATROLS, \
        .radius_m = 0.7F, .give = 0.05F, .placement = PLACEMENT_SHORT_PATROL, .weight = 1, \
        .health = TUNED(troll_health), .fov_deg = TUNED(troll_fov), .range_m = TUNED(troll_range), \
        .walk_speed = TUNED(troll_walk_speed), .run_speed = TUNED(troll_run_speed), \
        .turn_rate_deg_s = TUNED(troll_turn_rate), .reach_m = TUNED(troll_reach)) \
    ROW(CROW, crow, .help = "Harmless, but its caw brings the guards", \
        .tip = "Crows caw if you come close, and guards come. Keep out of their rings", \
        .traits = CREATURE_TRAITS | TRAIT_HEARS | TRAIT_TIMID, \
        .radius_m = 0.2F, .placement = PLACEMENT_FLOCK, .weight = 1, \
        .health = FIXED(1), .fov_deg = FIXED(360), .range_m = TUNED(crow_range), \
        .walk_speed = TUNED(crow_walk_speed), .run_speed = TUNED(crow_flee_speed), \
        .turn_rate_deg_s = FIXED(720), .call_m = TUNED(crow_caw)) \
    ROW(TURRET, turret, .help = "Fixed and deaf. Cross when its cone has swept past", \
        .tip = "A turret is deaf. Wait for its cone to sweep past, then run", \
        .traits = CREATURE_TRAITS | TRAIT_JOSTLES | TRAIT_SWEEPS, \
        .radius_m = 0.45F, .placement = PLACEMENT_FIXED, .weight = 1, \
        .health = TUNED(turret_health), .fov_deg = TUNED(turret_fov), \
        .range_m = TUNED(turret_range), .turn_rate_deg_s = TUNED(turret_turn_rate), \
        .sweep_deg = TUNED(turret_sweep)) \
    ROW(BOLT, bolt, .traits = TRAIT_PLACEABLE | TRAIT_FLIES | TRAIT_BULLET | TRAIT_SHOWS_MAKER, \
        .relevance = RELEVANT_IN_SIGHT) \
    ROW(GRENADE, grenade, .traits = TRAIT_PLACEABLE | TRAIT_FLIES, \
        .relevance = RELEVANT_IN_SIGHT, .radius_m = 0.12F) \
    ROW(BALL, ball, .traits = TRAIT_PLACEABLE | TRAIT_FLIES, \
        .relevance = RELEVANT_IN_SIGHT, .radius_m = 0.15F) \
    ROW(CRATE, crate, .help = "Hide behind it: it stops sight and shots", \
        .traits = TRAIT_PLACEABLE | TRAIT_OBSTACLE | TRAIT_BOX, \
        .relevance = RELEVANT_TO_ALL, .placement = PLACEMENT_BOX_COVER, .weight = 1) \
    ROW(BARREL, barrel, .help = "Explodes when it is hit", \
        .traits = TRAIT_PLACEABLE | TRAIT_OBSTACLE | TRAIT_HURTABLE, \
        .radius_m = 0.4F, .health = FIXED(1), .placement = PLACEMENT_ROUND_COVER, .weight = 1) \
    ROW(ATTRACTOR, attractor, .help = "Pulls on things in flight", \
        .traits = TRAIT_PLACEABLE | TRAIT_ATTRACTS, .radius_m = 0.5F) \
    ROW(TREASURE, treasure, .help = "Touch it to take it. It slows you down", \
        .traits = TRAIT_ESSENTIAL | TRAIT_LOOT, \
        .relevance = RELEVANT_TO_ALL, .radius_m = 0.45F) \
    ROW(LANDING, landing, .traits = TRAIT_SIGN | TRAIT_HAZARD) \
    ROW(PING, ping, .traits = TRAIT_SIGN | TRAIT_SHOWS_MAKER, .relevance = RELEVANT_TO_TEAM) \
    ROW(DOOR, door, .help = "Shut, it is a wall. Sneak to open it silently", \
        .tip = "Sneak to open a door silently, and shut it again: guards notice", \
        .traits = CHANGING_BOX_TRAITS | TRAIT_OPENS | TRAIT_USABLE | TRAIT_WIRED | TRAIT_KEYED | \
                  TRAIT_HURTABLE, \
        .health = FIXED(1), .only_blasts_hurt = true, .is_wall = true) \
    ROW(KEY, key, .help = "Opens every door of its colour and shape, for the whole crew", \
        .tip = "Touch a key to unlock the doors that bear its mark", \
        .traits = TRAIT_PLACEABLE | TRAIT_KEYED, .relevance = RELEVANT_TO_ALL, .radius_m = 0.4F) \
    ROW(SWITCH, switch, .help = "Toggles the doors, lamps and cameras that are wired to it", \
        .traits = TRAIT_PLACEABLE | TRAIT_USABLE, .relevance = RELEVANT_TO_ALL, .radius_m = 0.3F) \
    ROW(SAFE, safe, .help = "Hold the use button to crack it. Two are twice as fast", \
        .tip = "A safe holds a treasure. Cracking it ticks, and it keeps your progress", \
        .traits = CHANGING_BOX_TRAITS | TRAIT_USABLE, .relevance = RELEVANT_TO_ALL) \
    ROW(LAMP, lamp, .help = "In its light, cones see much further. Switch it off, or shoot it", \
        .tip = "In the dark you are seen only up close. Keep out of the lamplight", \
        .traits = TRAIT_PLACEABLE | TRAIT_SHINES | TRAIT_USABLE | TRAIT_WIRED | TRAIT_HURTABLE, \
        .radius_m = 0.25F, .health = FIXED(1), .fov_deg = FIXED(360), \
        .range_m = TUNED(lamp_range)) \
    ROW(CAMERA, camera, .help = "Sweeps, and calls the guards. A switch or a bolt stops it", \
        .tip = "A camera calls every guard near. Find its switch, or time its sweep", \
        .traits = CREATURE_TRAITS | TRAIT_SWEEPS | TRAIT_WIRED, .radius_m = 0.25F, \
        .health = FIXED(1), .fov_deg = TUNED(camera_fov), .range_m = TUNED(camera_range), \
        .turn_rate_deg_s = FIXED(60), .sweep_deg = TUNED(camera_sweep), \
        .call_m = TUNED(camera_call)) \
    ROW(FLASH, flash, .traits = TRAIT_SIGN | TRAIT_SHINES, .relevance = RELEVANT_IN_SIGHT) \
    ROW(CELL, cell, .help = "A caught thief waits here. Stand beside it to let them out", \
        .traits = TRAIT_PLACEABLE, .relevance = RELEVANT_TO_ALL, .radius_m = 0.9F) \
    ROW(RAMPART, rampart, .help = "A wall that blasts can break", \
        .traits = CHANGING_BOX_TRAITS | TRAIT_HURTABLE, .relevance = RELEVANT_TO_ALL, \
        .health = TUNED(rampart_health), .only_blasts_hurt = true) \
    ROW(SHELL, shell, .traits = TRAIT_FLIES | TRAIT_SHOWS_MAKER, .relevance = RELEVANT_TO_ALL, \
        .radius_m = 0.15F)


/* What a map's squad is made of. */
#define SQUAD_KIND KIND_GUARD

/* The numbers that hosts may tune, in the form that tuning.h gives. */
#define KIND_TUNING(ROW) \
    ROW(door, time, 0.3F, 0, 10, "s", "To open one") \
    ROW(door, quiet_time, 1, 0, 10, "s", "To open one silently, while sneaking") \
    ROW(door, noise, 5, 0, 100, "m", "How far it is heard otherwise") \
    ROW(safe, time, 6, 0.1F, 600, "s", "For one player to crack it") \
    ROW(safe, noise, 4, 0, 100, "m", "How far its ticking is heard") \
    ROW(lamp, range, 6, 0.5F, 64, "m", "How far it shines") \
    ROW(dark, sight, 0.4F, 0, 1, "ratio", "The share of a cone's range that sees into the dark") \
    ROW(camera, fov, 50, 1, 360, "deg", "Field of view") \
    ROW(camera, range, 12, 1, 64, "m", "Length of the cone") \
    ROW(camera, sweep, 90, 0, 360, "deg", "Width of its sweep") \
    ROW(camera, sweep_rate, 18, 0, 3600, "deg/s", "Pace of its sweep") \
    ROW(camera, call, 24, 0, 200, "m", "How far its alarm carries") \
    ROW(rampart, health, 45, 1, 5000, "hp", "Only blasts wear it down") \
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
    ROW(turret, bolt_speed, 30, 5, 300, "m/s", "Speed of its bolts")
/* clang-format on */
