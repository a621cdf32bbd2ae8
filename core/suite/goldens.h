/* The golden folder: which files are a case's goldens, which no case makes, and changing them. */
#ifndef RC_SUITE_GOLDENS_H
#define RC_SUITE_GOLDENS_H

#include "core/compare/folder.h"
#include "core/suite/test_input.h"

typedef RC_LIST(rc_folder_entry) rc_golden_list;

typedef struct rc_goldens {
    const rc_test_input *input;
    rc_folder folder;     /* one file for each of the case's frames that has any */
    rc_golden_list stale; /* other frames, second files of a frame, and pictures that are no frame */
    int skipped;          /* files and folders that are no golden of any kind */
    /* The folder has no PNG, but pictures that another program wrote. Those are never changed or removed. */
    bool are_imported;
} rc_goldens;

/* A missing folder is an empty one. Another shard may be changing its own frames meanwhile. */
rc_status rc_goldens_list(rc_arena *arena, const rc_suite *suite, const rc_suite_case *suite_case,
                          const rc_test_input *input, rc_goldens *out, rc_error *err);
/* If the one imported golden may hold several frames, lists those in its place. */
rc_status rc_goldens_open_imported(rc_arena *arena, rc_goldens *goldens, rc_error *err);
/* The frames in the golden folder itself and in those of its folders that are no case's. Their names start at
 * the golden folder. Adds the number of other files there to `skipped`. */
rc_status rc_goldens_list_orphans(rc_arena *arena, const rc_suite *suite, rc_golden_list *out, int *skipped,
                                  rc_error *err);
/* The name that a new golden gets. */
rc_status rc_golden_name(rc_arena *arena, const rc_frames *frames, int frame, const char **out,
                         rc_error *err);

/* Neither follows a link, nor touches an input of the case. Both remove the old mask beside the golden, and
 * `unknown`, a byte a pixel, makes a new one unless it is NULL. Threads may store different frames at once.
 */
rc_status rc_goldens_store(rc_arena *arena, const rc_goldens *goldens, int frame, const rc_image *image,
                           const uint8_t *unknown, rc_error *err);
rc_status rc_goldens_remove(rc_arena *arena, const rc_goldens *goldens, const char *path, rc_error *err);

#endif
