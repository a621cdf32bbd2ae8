/* Packs a scene for its engine's HDL core: RTL, memory files and a bench. */
#ifndef RC_EXPORT_HDL_CORE_H
#define RC_EXPORT_HDL_CORE_H

#include "core/scene/scene.h"

bool rc_engine_has_hdl_core(rc_engine_id id);
/* Whether that engine's core can draw every frame of the scene. A refusal names the key and the limit. */
rc_status rc_hdl_core_accepts(rc_engine_id id, const rc_scene *scene, rc_error *err);
/* Roughly how long one frame takes under Icarus. */
double rc_hdl_core_icarus_seconds(const rc_scene *scene);
/* False if frames come about by keys, one from the other, and so belong in one simulation. */
bool rc_hdl_core_frames_are_independent(const rc_scene *scene);
/* Writes rtl/, the memory files and bench.json into `folder`. The bench's frame i shows the scene's
 * frames[i]; these ascend. Only the memory files, `inputs` and `changes` depend on the choice of frames. */
rc_status rc_hdl_core_write(const rc_scene *scene, const int *frames, int count, const char *folder,
                            rc_error *err);
/* Writes README.md, on the core's ports and files. */
rc_status rc_hdl_core_write_readme(const rc_scene *scene, const char *folder, rc_error *err);

#endif
