#include "shared/math/angle.h"

#include <math.h>
#include <stdbool.h>

#include "shared/math/scalar.h"

static const double RADIANS_PER_DEGREE = 0.017453292519943295;
static const double TAN_22_5_DEGREES = 0.41421356237309503;

/* Taylor series. Within 45 degrees of zero, both are good to 1e-13. */
static double sine_near_zero(double degrees)
{
    double x = degrees * RADIANS_PER_DEGREE;
    double s = x * x;
    double tail = 1.0 / 362880 + s * (-1.0 / 39916800 + s * (1.0 / 6227020800));
    return x * (1 + s * (-1.0 / 6 + s * (1.0 / 120 + s * (-1.0 / 5040 + s * tail))));
}

static double cosine_near_zero(double degrees)
{
    double x = degrees * RADIANS_PER_DEGREE;
    double s = x * x;
    double tail = -1.0 / 3628800 + s * (1.0 / 479001600 + s * (-1.0 / 87178291200));
    return 1 + s * (-0.5 + s * (1.0 / 24 + s * (-1.0 / 720 + s * (1.0 / 40320 + s * tail))));
}

static double within_one_turn(double degrees)
{
    return fabs(degrees) < 360 ? degrees : fmod(degrees, 360);
}

double angle_sin_precise(double degrees)
{
    double folded = within_one_turn(degrees);
    bool negative = folded < 0;
    folded = fabs(folded);
    if (folded > 180) {
        folded -= 180;
        negative = !negative;
    }
    if (folded > 90) {
        folded = 180 - folded;
    }
    double sine = folded <= 45 ? sine_near_zero(folded) : cosine_near_zero(90 - folded);
    return negative ? 0 - sine : sine;
}

double angle_cos_precise(double degrees)
{
    return angle_sin_precise(90 - fabs(within_one_turn(degrees)));
}

/* The quadrant picks from a table, because a branch on it could not be predicted. Adding zero
 * turns a negative zero positive. */
SinCos angle_sin_cos(float degrees)
{
    double turned = within_one_turn(degrees);
    int quadrant = floor_to_int((float)turned / 90 + 0.5F);
    double rest = turned - 90.0 * quadrant;
    float sine = (float)sine_near_zero(rest);
    float cosine = (float)cosine_near_zero(rest);
    const float cycle[] = {sine + 0, cosine, 0 - sine, 0 - cosine};
    return (SinCos){cycle[quadrant & 3], cycle[(quadrant + 1) & 3]};
}

float angle_sin(float degrees)
{
    return angle_sin_cos(degrees).sin;
}

float angle_cos(float degrees)
{
    return angle_sin_cos(degrees).cos;
}

/* Gregory's series, good to 1e-9 within tan 22.5 of zero. */
static double arctangent_near_zero(double x)
{
    double s = x * x;
    double tail = 1.0 / 13 + s * (-1.0 / 15 + s * (1.0 / 17 + s * (-1.0 / 19)));
    double middle = -1.0 / 7 + s * (1.0 / 9 + s * (-1.0 / 11 + s * tail));
    return x * (1 + s * (-1.0 / 3 + s * (1.0 / 5 + s * middle))) * (1 / RADIANS_PER_DEGREE);
}

static double first_octant_angle(double rise, double run)
{
    if (rise <= run * TAN_22_5_DEGREES) {
        return arctangent_near_zero(rise / run);
    }
    return 45 + arctangent_near_zero((rise - run) / (rise + run));
}

float angle_atan2(float y, float x)
{
    if (x == 0 && y == 0) {
        return 0;
    }
    double run = fabsf(x);
    double rise = fabsf(y);
    double degrees =
        rise <= run ? first_octant_angle(rise, run) : 90 - first_octant_angle(run, rise);
    if (x < 0) {
        degrees = 180 - degrees;
    }
    return angle_wrap((float)(y < 0 ? -degrees : degrees));
}

float angle_wrap(float degrees)
{
    float wrapped = fabsf(degrees) < 360 ? degrees : (float)fmod(degrees, 360);
    if (wrapped > 180) {
        return wrapped - 360;
    }
    return wrapped <= -180 ? wrapped + 360 : wrapped;
}

float angle_difference(float from_deg, float to_deg)
{
    return angle_wrap(to_deg - from_deg);
}

float angle_turn_toward(float from_deg, float to_deg, float limit_deg)
{
    float turn = angle_difference(from_deg, to_deg);
    if (fabsf(turn) <= limit_deg) {
        return angle_wrap(to_deg);
    }
    return angle_wrap(from_deg + clampf(turn, -limit_deg, limit_deg));
}
