/* Lays a bench out as a person would: a key a line, in the usual order. */
#ifndef RC_SIM_INIT_BENCH_TEXT_H
#define RC_SIM_INIT_BENCH_TEXT_H

#include "core/json/json.h"

/* `root` is a cJSON object. It can be passed to rc_file_write(). */
rc_status rc_bench_print(FILE *file, const void *root, rc_error *err);

#endif
