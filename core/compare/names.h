/* The names of pictures: which are frames, which two are a pair, and their order in a report. */
#ifndef RC_COMPARE_NAMES_H
#define RC_COMPARE_NAMES_H

#include <limits.h>

typedef struct rc_picture_name {
    char text[PATH_MAX];
} rc_picture_name;

/* With ".png" for the ending of a format that may replace PNG, such as ".ppm". The next two go by this name.
 */
rc_picture_name rc_picture_name_as_png(const char *name);
/* The N of frame_N.png, however it is padded; -1 for any other name. */
int rc_picture_frame(const char *name);
/* Like strcmp: by subfolder, and in each the frames by number, then other pictures by name. 0 for two names
 * that are a pair. */
int rc_picture_order(const char *a, const char *b);

#endif
