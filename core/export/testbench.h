/* A testbench for one of our own cores that needs only Icarus, and writes the frames as PPM files. */
#ifndef RC_EXPORT_TESTBENCH_H
#define RC_EXPORT_TESTBENCH_H

#include "core/capture/bench.h"

/* An rc_file_filler whose content is the rc_bench of a scene. It relies on what our cores share: the top
 * module is in the last source, its inputs are declared a line at a time, channels have 8 bits, and `enable`
 * stays low until the first picture. */
rc_status rc_testbench_write(FILE *file, const void *content, rc_error *err);

#endif
