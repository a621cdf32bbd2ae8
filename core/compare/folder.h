/* The pictures of a folder, in the order that pairs them with another folder's. */
#ifndef RC_COMPARE_FOLDER_H
#define RC_COMPARE_FOLDER_H

#include "core/base/input_files.h"
#include "core/compare/mask.h"
#include "core/compare/names.h"
#include "core/imageio/raw.h"

typedef struct rc_folder_entry {
    const char *name, *path; /* the name includes any subfolders */
    int frame;               /* as rc_picture_frame() gives it */
    const char *mask;        /* the path of the mask that the listing found for it, or NULL */
} rc_folder_entry;

/* Why a listing leaves something out. */
typedef enum rc_skip_reason {
    RC_SKIP_SUBFOLDER,
    RC_SKIP_LINK_LOOP,
    RC_SKIP_OTHER_FORMAT,
    RC_SKIP_UNSUPPORTED,
    RC_SKIP_NO_LAYOUT,
    RC_SKIP_NO_FRAME,
    RC_SKIP_ANIMATION,
    RC_SKIP_HIDDEN,
    RC_SKIP_LONE_MASK,
    RC_SKIP_REASONS
} rc_skip_reason;

typedef struct rc_folder {
    const char *path;
    const rc_folder_entry *entries; /* in rc_picture_order() */
    int count;
    struct {
        int count;
        const char *first; /* a path */
    } skipped[RC_SKIP_REASONS];
    rc_raw_layout raw;           /* of its files that have no header */
    struct rc_shared_file *file; /* if the entries are the frames of one file, as in folder_frames.h */
} rc_folder;

/* So many of the first entries name all of its files. */
static inline int rc_folder_count_files(const rc_folder *folder)
{
    return folder->file && folder->count ? 1 : folder->count;
}

/* The .png files, but for hidden ones and masks. If there are none, the PPM, PGM and BMP files, and with a
 * layout those that have no header. Two files of one frame are refused. `count` may be 0. */
rc_status rc_folder_list(rc_arena *arena, const char *path, rc_raw_layout raw, rc_folder *out, rc_error *err);
/* The same, but .apng files come between those two kinds, and subfolders may be taken too. */
rc_status rc_folder_list_for_diff(rc_arena *arena, const char *path, rc_raw_layout raw, bool recursive,
                                  rc_folder *out, rc_error *err);
/* A listing of one file alone, whatever its name. */
rc_status rc_folder_of_file(rc_arena *arena, const char *path, rc_raw_layout raw, rc_folder *out,
                            rc_error *err);

/* One warning for each reason. `subfolder_advice` ends the one about subfolders, and may be NULL. */
void rc_folder_warn_of_skipped(const rc_folder *folder, const char *subfolder_advice,
                               const rc_warnings *warnings);
/* Adds the folder, its pictures and their masks. */
rc_status rc_folder_add_to_inputs(const rc_folder *folder, rc_input_files *inputs, rc_error *err);

/* A frame of the folder itself; NULL if it is not there. */
const rc_folder_entry *rc_folder_find(const rc_folder *folder, int frame);
/* The same in the subfolder of the picture named `sibling`. */
const rc_folder_entry *rc_folder_find_beside(const rc_folder *folder, const char *sibling, int64_t frame);

#endif
