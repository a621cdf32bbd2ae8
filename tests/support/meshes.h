/* Looking at loaded meshes, and at scenes that do not load. */
#ifndef RC_TESTS_MESHES_H
#define RC_TESTS_MESHES_H

#include "tests/support/support.h"

/* What the last load() warned of, a line each. */
extern char warned[4096];

/* Like scene_of(), keeping the warnings. */
const rc_scene *load(const char *text);
/* Saves `text` as `path`, which must be refused with a message that holds `wanted`. */
void assert_refused(const char *path, const char *text, const char *wanted);
void assert_point(rc_vec3 point, double x, double y, double z);
void assert_indices(const uint32_t found[3], uint32_t a, uint32_t b, uint32_t c);

rc_vec3 corner_of(const rc_mesh *mesh, size_t triangle, int corner);
/* Points to the front, and is as long as the triangle's area. */
rc_vec3 area_of(const rc_mesh *mesh, size_t triangle);
const rc_material_instance *instance_of(const rc_mesh *mesh, size_t triangle);

#endif
