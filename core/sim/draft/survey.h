/* What a design's sources need around them, going by their text. */
#ifndef RC_SIM_DRAFT_SURVEY_H
#define RC_SIM_DRAFT_SURVEY_H

#include "core/sim/bench.h"

/* Sets the bench's `sources`, `include` and `directory`, as real paths. A folder among `paths` is an include
 * folder. `directory` stays NULL if no memory file is found. `needed` gets the sources that `top` may use. */
rc_status rc_survey(rc_arena *arena, const rc_texts *paths, const rc_warnings *notes, rc_bench *bench,
                    rc_texts *needed, rc_error *err);

#endif
