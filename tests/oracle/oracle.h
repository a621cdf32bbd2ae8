/* A renderer in double precision that follows the manual and shares no arithmetic with the engines. */
#ifndef RC_TESTS_ORACLE_H
#define RC_TESTS_ORACLE_H

#include "tests/support/support.h"

/* What a ray meets, or else how far it may go. */
typedef struct oracle_hit {
    double depth;
    bool found;
    rc_color color;
} oracle_hit;

/* Adds frame 0's sprites, the fog and the sky. `ray` is in world units for each unit of depth. */
rc_color oracle_final_color(const rc_scene *scene, const rc_pose *pose, rc_vec3 ray, oracle_hit hit);

/* The colour at a point of the picture, as `raycast` shows a level; a pixel's middle is at +0.5. */
rc_color oracle_level_color(const rc_scene *scene, const rc_pose *pose, double x, double y);

typedef struct oracle_view {
    const rc_scene *scene;
    const rc_pose *pose;
    rc_mesh mesh;
    const struct oracle_textures *textures; /* one for each of its material instances */
} oracle_view;

/* Fills `textures`. */
void oracle_prepare_textures(oracle_view *view);
/* For these three, v grows downward. */
bool oracle_is_hole(const oracle_view *view, uint32_t instance, rc_uv at);
/* `pixel` holds a pixel's two sides, in textures. Both give white if there is no such texture. */
rc_vec3 oracle_base_texel(const oracle_view *view, uint32_t instance, rc_uv at, const rc_uv pixel[2]);
rc_vec3 oracle_emission_texel(const oracle_view *view, uint32_t instance, rc_uv at, const rc_uv pixel[2]);

/* The same, as `trace` and `raster` show triangles. */
rc_color oracle_triangle_color(const oracle_view *view, double x, double y);
/* v grows downward. `clamped` is for walls, where u and v are from 0 to 1. */
rc_color oracle_sample(const rc_material *material, double u, double v, bool clamped);

typedef struct oracle_bound {
    double percent; /* of pixels that must agree */
    int tolerance;
    bool lenient; /* a pixel agrees if the oracle has its colour within 1/8 pixel */
} oracle_bound;

double oracle_agreement(const rc_scene *scene, const rc_pose *pose, const rc_image *picture,
                        oracle_bound bound);
/* Draws frame 0 and fails the test, printing the scene, unless it is within the bound. */
void assert_near_oracle(const rc_scene *scene, oracle_bound bound);
/* These hold both the engine and the oracle to the pictures in tests/oracle/scenes. */
void assert_near_reference(const char *name, rc_engine_id engine, oracle_bound bound);
void assert_levels_near_references(rc_engine_id engine, double textured_percent);
void assert_objects_near_references(rc_engine_id engine);
/* Closed levels in every look, seen level. */
void assert_random_levels_near_oracle(const char *engine, double textured_percent, int count);

#endif
