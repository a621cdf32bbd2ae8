/* The names of pictures: which are frames, which two are a pair, and their order in a report. */
#ifndef RC_COMPARE_NAMES_H
#define RC_COMPARE_NAMES_H

/* The N of frame_N.png, however it is padded; -1 for any other name. */
int rc_picture_frame(const char *name);
/* Like strcmp: by subfolder, and in each the frames by number, then other pictures by name. 0 for two names
 * that are a pair. */
int rc_picture_order(const char *a, const char *b);

#endif
