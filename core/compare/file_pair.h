/* Compares one expected file with one actual file: two still pictures, or every frame of files that have
 * several. */
#ifndef RC_COMPARE_FILE_PAIR_H
#define RC_COMPARE_FILE_PAIR_H

#include "core/base/progress.h"
#include "core/compare/folder.h"
#include "core/compare/results.h"

typedef struct rc_file_pair {
    const char *name;
    const rc_folder_entry *expected, *actual; /* either may be NULL */
} rc_file_pair;

/* What the pairs of a run share. */
typedef struct rc_file_comparison {
    const rc_folder *expected, *actual;
    bool of_folders;
    rc_input_files *inputs; /* no difference picture replaces one */
    const rc_results *results;
    const rc_progress *progress;
} rc_file_comparison;

typedef RC_LIST(rc_frame_result) rc_frame_results;

/* Adds a result for each frame to `out`, in `arena`, and records none. An animation's frames are named
 * frame_0000.png and so on; among folders, as if the file were a subfolder. */
rc_status rc_file_pair_compare(rc_arena *arena, const rc_file_comparison *comparison,
                               const rc_file_pair *files, rc_frame_results *out, rc_error *err);
/* Fails if the difference picture of the frame `name` would replace an input. */
rc_status rc_file_comparison_guard(const rc_file_comparison *comparison, const char *name, rc_error *err);

#endif
