/* Decimal numbers, rounded to the nearest double. strtod() is several times too slow for a large model, so
 * numbers of up to 19 digits take an exact shortcut (Clinger's fast path, or one 128-bit division). The rest
 * go to strtod(), in the "C" locale that the program never leaves. */
#ifndef RC_SCENE_MODEL_DECIMAL_H
#define RC_SCENE_MODEL_DECIMAL_H

#include <stdbool.h>

/* Reads a number such as -1.5e3 and moves *cursor past it. False if there is none; hex, "inf" and "nan" are
 * not read. A magnitude below 1e-300 gives 0. */
bool rc_scan_real(const char **cursor, double *out);
/* Moves *cursor past NaN or an infinity, as any C library prints them: -nan(ind), 1.#QNAN, inf, NaNQ... */
bool rc_scan_non_finite(const char **cursor);

#endif
