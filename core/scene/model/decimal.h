/* Decimal numbers, rounded to the nearest double in the same way on every machine and in every locale. */
#ifndef RC_SCENE_MODEL_DECIMAL_H
#define RC_SCENE_MODEL_DECIMAL_H

#include <stdbool.h>

/* Reads such as -1.5e3 and moves *cursor past it. False if there is no number. Sizes below 1e-300 give 0, and
 * those from 1e300 up give infinity. */
bool rc_scan_real(const char **cursor, double *out);

#endif
