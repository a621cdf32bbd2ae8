/* The project that a plain `rendercli init DIR` writes: the files of scenes/starter, and their goldens. */
#ifndef RC_CLI_STARTER_H
#define RC_CLI_STARTER_H

#include "cli/options.h"

/* Writes nothing if any of its files exists. Gives the path of the suite. */
rc_status starter_write(rc_arena *arena, const options *given, const char **suite, rc_error *err);

#endif
