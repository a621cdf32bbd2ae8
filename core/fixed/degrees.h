/* Trigonometry for building tables and poses. libm's last bits differ between machines; these use only
 * operations that IEEE 754 defines exactly, and are exact at multiples of 90 degrees. */
#ifndef RC_FIXED_DEGREES_H
#define RC_FIXED_DEGREES_H

double rc_sin_degrees(double angle);
double rc_cos_degrees(double angle);
double rc_tan_degrees(double angle);
/* From -180 to 180; 0 for (0, 0). */
double rc_atan2_degrees(double y, double x);

#endif
