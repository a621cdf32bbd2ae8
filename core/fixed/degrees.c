#include "core/fixed/degrees.h"

#include <math.h>

static const double RADIANS_PER_DEGREE = 0.017453292519943295;

/* The Taylor series of the sine (odd = 1) or cosine (odd = 0), for up to 45 degrees. */
static double taylor(double degrees, int odd)
{
    const double x = degrees * RADIANS_PER_DEGREE;
    double sum = 1;
    for (int n = 18 + odd; n > 1; n -= 2)
        sum = 1 - sum * x * x / (n * (n - 1));
    return odd ? sum * x : sum;
}

static double sine_after_quarters(double angle, int quarters)
{
    int turned;
    const double rest = remquo(angle, 90, &turned);
    const unsigned quadrant = (unsigned)(turned + quarters) & 3;
    const double value = taylor(rest, quadrant % 2 == 0);
    return quadrant < 2 ? value : -value;
}

double rc_sin_degrees(double angle)
{
    return sine_after_quarters(angle, 0);
}

double rc_cos_degrees(double angle)
{
    return sine_after_quarters(angle, 1);
}

double rc_tan_degrees(double angle)
{
    return rc_sin_degrees(angle) / rc_cos_degrees(angle);
}

/* For a slope from 0 to 1. Halving the angle twice makes the series short. */
static double arctangent(double slope)
{
    for (int i = 0; i < 2; i++)
        slope /= 1 + sqrt(1 + slope * slope);
    double sum = 0;
    for (int n = 25; n > 0; n -= 2)
        sum = 1.0 / n - sum * slope * slope;
    return 4 * sum * slope / RADIANS_PER_DEGREE;
}

double rc_atan2_degrees(double y, double x)
{
    const double rise = fabs(y), run = fabs(x);
    double angle = rise == 0 ? 0 : rise <= run ? arctangent(rise / run) : 90 - arctangent(run / rise);
    if (x < 0)
        angle = 180 - angle;
    return y < 0 ? -angle : angle;
}
