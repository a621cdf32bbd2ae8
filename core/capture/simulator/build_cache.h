/* Files that take long to build, kept between runs under a key that covers all that went into them. Each
 * appears whole or not at all, so any number of processes may share the cache, or be killed. A cache that
 * cannot be read or written costs time and nothing else. */
#ifndef RC_CAPTURE_SIMULATOR_BUILD_CACHE_H
#define RC_CAPTURE_SIMULATOR_BUILD_CACHE_H

#include "core/base/checksum.h"
#include "core/base/progress.h"

/* Waits a while for any other run that is building what all designs share, so as not to repeat its work.
 * Others then wait until the descriptor that it returns is closed. That may be -1. */
int rc_build_cache_take_turn(const rc_progress *progress);

/* The other functions are about the file `name` in the folder `scratch`. */

/* Copies it from the cache, unless it is missing or damaged there. */
bool rc_build_cache_copy(const char *scratch, const char *name, rc_checksum key);
/* For a file too large to copy and check. The link may come to dangle. */
bool rc_build_cache_link(const char *scratch, const char *name, rc_checksum key);
/* Also removes the files that have been unused for longest, if the cache is then beyond its limits. */
void rc_build_cache_keep(const char *scratch, const char *name, rc_checksum key);

#endif
