/* Which reader a model file needs, and what to say of a format that has none. */
#ifndef RC_SCENE_MODEL_FORMAT_H
#define RC_SCENE_MODEL_FORMAT_H

#include "core/base/error.h"

typedef enum rc_model_format { RC_NO_MODEL, RC_OBJ, RC_MIF, RC_GLTF, RC_STL, RC_PLY } rc_model_format;

/* By the file's first bytes if they leave no doubt, or else by the ending of its name. */
rc_model_format rc_model_format_of(const char *path);
/* Fails for a model or level in a well-known format that we do not read, and says how to convert it. So it
 * does for a Git LFS pointer. */
rc_status rc_refuse_foreign_format(const char *path, rc_error *err);

#endif
