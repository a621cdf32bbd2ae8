/* Checksums of what a run tests, for the fingerprint of a shard. No path goes into them. */
#ifndef RC_SUITE_CHECKSUMS_H
#define RC_SUITE_CHECKSUMS_H

#include "core/suite/test_input.h"

/* A scene as loaded, with its chosen poses and its edited core; or a bench's keys, sources and memory files.
 */
rc_status rc_checksum_add_input(rc_checksum *checksum, const rc_test_input *input, rc_error *err);
void rc_checksum_add_frames(rc_checksum *checksum, const rc_frames *frames);
/* The keys of every case, picked or not. */
rc_status rc_checksum_add_suite(rc_checksum *checksum, const rc_suite *suite, rc_error *err);

#endif
