/* The bytes of a glTF model's buffers and images: in a file of their own, in a data URI, or in a GLB chunk.
 */
#ifndef RC_SCENE_MODEL_GLTF_BUFFERS_H
#define RC_SCENE_MODEL_GLTF_BUFFERS_H

#include "core/scene/model/gltf/document.h"

/* Sets `paths`, and lists the files as inputs. Refuses any that is not in or below the model's folder.
 * Only the buffers count if no `images` are to be read. */
rc_status rc_gltf_find_files(rc_gltf *gltf, bool images);
/* The bytes of the buffer view that `index` names. */
rc_status rc_gltf_view(rc_gltf *gltf, const cJSON *index, rc_bytes *out);
/* The bytes of an image that is no file. */
rc_status rc_gltf_embedded_image(rc_gltf *gltf, const cJSON *image, rc_bytes *out);

#endif
