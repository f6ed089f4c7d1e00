/* The weapons. A row is: enumerator, name, and the members of its WeaponInfo (weapon.h).
 * The name also finds its rules and its icon.
 * The order is on the wire and in recordings: add rows at the end. */
#pragma once

/* clang-format off */
#define WEAPON_TABLE(ROW) \
    ROW(BLASTER, blaster, .help = "Loud, and it overheats", .binding = "fire", \
        .style = STYLE_GUN, .pad = PAD_HINT_RIGHT_TRIGGER, .bot_use = BOT_USE_RANGED, \
        .interval_s = TUNED(blaster_interval), .reach_m = TUNED(blaster_reach), \
        .speed = TUNED(blaster_speed), \
        .limit = LIMIT_HEAT, .cost_s = TUNED(blaster_heat), .capacity = TUNED(blaster_overheat)) \
    ROW(SWORD, sword, .help = "Silent, and deadly from behind", .binding = "swing", \
        .style = STYLE_MELEE, .pad = PAD_HINT_LEFT_TRIGGER, .bot_use = BOT_USE_MELEE, \
        .interval_s = TUNED(sword_interval), .reach_m = TUNED(sword_reach), \
        .swing_s = TUNED(sword_swing), .back_arc_deg = TUNED(sword_back_arc)) \
    ROW(GRENADE, grenade, .help = "Hold to aim and let go to throw. It clears walls", \
        .style = STYLE_THROWN, .pad = PAD_HINT_RIGHT_SHOULDER, .bot_use = BOT_USE_EXPLOSIVE, \
        .interval_s = TUNED(throw_interval), \
        .limit = LIMIT_STOCK, .cost_s = TUNED(throw_refill), .capacity = TUNED(throw_carried), \
        .projectile = KIND_GRENADE, .bounce = TUNED(grenade_bounce), \
        .life_s = TUNED(grenade_fuse), .effect_m = TUNED(grenade_radius)) \
    ROW(DECOY, decoy, .help = "Creatures go to look where it bounces", \
        .style = STYLE_THROWN, .pad = PAD_HINT_LEFT_SHOULDER, .bot_use = BOT_USE_LURE, \
        .interval_s = TUNED(throw_interval), \
        .limit = LIMIT_STOCK, .cost_s = TUNED(throw_refill), .capacity = TUNED(throw_carried), \
        .projectile = KIND_BALL, .bounce = TUNED(decoy_bounce), \
        .life_s = TUNED(decoy_life), .effect_m = TUNED(decoy_noise))

/* The numbers that hosts may tune, in the form that tuning.h gives. */
#define WEAPON_TUNING(ROW) \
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
    ROW(decoy, life, 6, 1, 60, "s", "How long a thrown decoy lasts")
/* clang-format on */
