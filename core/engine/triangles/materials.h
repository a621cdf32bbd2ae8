/* Compiles each material instance under the scene's lights, and decides which shading paths it may take. */
#ifndef RC_ENGINE_TRIANGLES_MATERIALS_H
#define RC_ENGINE_TRIANGLES_MATERIALS_H

#include "core/engine/triangles/prepared.h"

/* Needs the scene, the options and the mesh. If there are materials already, their specular tables are
 * reused. */
rc_status rc_compile_materials(rc_arena *arena, rc_prepared_scene *prepared, rc_error *err);

#endif
