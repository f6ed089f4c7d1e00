/* Angles, in degrees: 0 along +x, 90 along +y. The trigonometry is our own, because each C
 * library rounds differently and the simulation must give the same bits everywhere. */
#pragma once

/* Exact at multiples of 90, and equal to each other at 45. */
float angle_sin(float degrees);
float angle_cos(float degrees);

typedef struct {
    float sin, cos;
} SinCos;

/* Both for the price of one. */
SinCos angle_sin_cos(float degrees);

/* The same in double precision, for launching things that fly far. */
double angle_sin_precise(double degrees);
double angle_cos_precise(double degrees);

/* The direction of (x, y), in (-180, 180]. That of (0, 0) is 0. */
float angle_atan2(float y, float x);

/* The same direction, in (-180, 180]. */
float angle_wrap(float degrees);

/* The shorter turn from one direction to the other, in (-180, 180]. */
float angle_difference(float from_deg, float to_deg);

/* Turns the short way, by at most `limit_deg`. The result is wrapped. */
float angle_turn_toward(float from_deg, float to_deg, float limit_deg);
