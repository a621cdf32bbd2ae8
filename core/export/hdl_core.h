/* Exports a scene for its engine's HDL core: the RTL, ROM images for $readmemh, and a bench with the
 * parameters and the inputs of each frame. Each core has a folder here, and implements core_interface.h. */
#ifndef RC_EXPORT_HDL_CORE_H
#define RC_EXPORT_HDL_CORE_H

#include "core/export/probe.h"
#include "core/scene/scene.h"

bool rc_engine_has_hdl_core(rc_engine_id id);
/* Whether that engine's core can draw every frame of the scene. A refusal names the key and the limit. */
rc_status rc_hdl_core_accepts(rc_engine_id id, const rc_scene *scene, rc_error *err);

/* The rest is for a scene that its engine's core accepts. */

/* Whether the core can simulate the scene's `window` alone. */
bool rc_hdl_core_draws_windows(const rc_scene *scene);
/* Roughly how long one frame takes under Icarus. */
double rc_hdl_core_icarus_seconds(const rc_scene *scene);
/* False if each frame follows from the one before by key presses, so that all belong in one simulation. */
bool rc_hdl_core_frames_are_independent(const rc_scene *scene);
/* Writes rtl/, the ROM images and bench.json into `folder`. The bench's frame i shows the scene's frames[i];
 * these ascend. Only the ROM images, `inputs` and `changes` depend on the choice of frames. */
rc_status rc_hdl_core_write(const rc_scene *scene, const int *frames, int count, const char *folder,
                            rc_error *err);
/* Writes README.md, on the core's ports and files. */
rc_status rc_hdl_core_write_readme(const rc_scene *scene, const char *folder, rc_error *err);
/* Lists the steps by which the core computes one pixel. They are to be read from a simulation of `narrowed`:
 * the request's scene, with as small a window round that pixel as the core can draw. */
rc_status rc_hdl_core_probe(rc_arena *arena, const rc_probe_request *request, rc_pixel_probe *out,
                            rc_scene *narrowed, rc_error *err);

#endif
