/* Reads the pictures that a folder's listing names. One file of many frames may stand in for such a folder.
 */
#ifndef RC_COMPARE_FOLDER_FRAMES_H
#define RC_COMPARE_FOLDER_FRAMES_H

#include "core/compare/folder.h"

/* Opens a file, and lists its frames as frame_0000.png and so on. It is closed with the arena. */
rc_status rc_folder_of_frames(rc_arena *arena, const char *path, rc_raw_layout raw, rc_folder *out,
                              rc_error *err);
/* Does that to a listing whose one picture is no PNG and could be frame 0, as it may hold the others too. */
rc_status rc_folder_open_sole_file(rc_arena *arena, rc_folder *folder, rc_error *err);
/* The frames of a folder or of a file, whichever `path` is. There may be none. */
rc_status rc_folder_list_frames(rc_arena *arena, const char *path, rc_raw_layout raw, rc_folder *out,
                                rc_error *err);

/* Threads may call all that follows at once. A file that has several pictures for one entry is refused. */
rc_status rc_folder_read(rc_arena *arena, const rc_folder *folder, const rc_folder_entry *entry,
                         rc_image *out, rc_error *err);
/* Into the pair, with the mask beside it if there is one. */
rc_status rc_folder_read_expected(rc_arena *arena, const rc_folder *folder, const rc_folder_entry *entry,
                                  rc_pair *pair, rc_error *err);
/* The picture of frame + offset; NULL if it is not there or cannot be read. */
const rc_image *rc_folder_neighbour(rc_arena *arena, const rc_folder *folder, int frame, int offset);
/* The same, counting from an entry and staying in its subfolder. */
const rc_image *rc_folder_neighbour_of(rc_arena *arena, const rc_folder *folder, const rc_folder_entry *entry,
                                       int offset);

#endif
