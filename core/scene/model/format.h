/* Which reader a model file needs, and what to say of a format that has none. */
#ifndef RC_SCENE_MODEL_FORMAT_H
#define RC_SCENE_MODEL_FORMAT_H

#include "core/base/error.h"

typedef enum rc_model_format { RC_NO_MODEL, RC_OBJ, RC_MIF, RC_GLTF, RC_STL, RC_PLY } rc_model_format;

/* By the file's first bytes if they leave no doubt, or else by the ending of its name. */
rc_model_format rc_model_format_of(const char *path);
/* Returns `status`, which came of reading the file. If that failed and the file is a Git LFS pointer or in a
 * well-known format that we lack, the error becomes one that says how to get or convert it. An ending alone
 * refuses nothing, as an OBJ file or a level may have any. */
rc_status rc_explain_foreign_format(rc_status status, const char *path, rc_error *err);

#endif
