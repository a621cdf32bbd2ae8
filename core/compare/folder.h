/* The PNG files of a folder, in the order that pairs them with another folder's. */
#ifndef RC_COMPARE_FOLDER_H
#define RC_COMPARE_FOLDER_H

#include "core/compare/mask.h"

typedef struct rc_folder_entry {
    const char *name, *path;
    int frame; /* the N of frame_N.png, however it is padded; -1 for any other name */
} rc_folder_entry;

typedef struct rc_folder {
    const char *path;
    const rc_folder_entry *entries; /* in rc_picture_order() */
    int count;
    const struct rc_file_identity *identities; /* sorted, for rc_folder_guard() */
} rc_folder;

/* Skips hidden files, masks and subfolders, and refuses two files of one frame. `count` may be 0. */
rc_status rc_folder_list(rc_arena *arena, const char *path, rc_folder *out, rc_error *err);
/* A listing of one file alone, whatever its name. */
rc_status rc_folder_of_file(rc_arena *arena, const char *path, rc_folder *out, rc_error *err);
/* NULL if the frame is not there. */
const rc_folder_entry *rc_folder_find(const rc_folder *folder, int frame);
/* The picture of frame + offset; NULL if it is not there or cannot be read. */
const rc_image *rc_folder_neighbour(rc_arena *arena, const rc_folder *folder, int frame, int offset);
/* Fails if `output` is the folder or one of its pictures, by whatever name. */
rc_status rc_folder_guard(const rc_folder *folder, const char *output, rc_error *err);

/* The N of frame_N.png, or -1. */
int rc_picture_frame(const char *name);
/* Like strcmp: frames by number, then other pictures by name. 0 for two names that are a pair. */
int rc_picture_order(const char *a, const char *b);

#endif
