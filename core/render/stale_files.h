/* Files that earlier runs left where the frames go. */
#ifndef RC_RENDER_STALE_FILES_H
#define RC_RENDER_STALE_FILES_H

#include "core/render/output.h"

/* Removes what killed runs had half written of the chosen frames, and warns of frames that this run will not
 * replace. Other shards' files are left alone. Given the scene that is `resumed`, first renames those of its
 * frames whose numbers have another width. */
rc_status rc_stale_files_clean(rc_arena *arena, const rc_output *output, const rc_frames *frames,
                               const rc_scene *resumed, const rc_warnings *warnings, rc_error *err);

#endif
