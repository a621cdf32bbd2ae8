/* What the tracer and the rasterizer share: the scene in integers, and its state in one frame. An engine only
 * has to say which triangle each pixel shows. */
#ifndef RC_ENGINE_TRIANGLES_STAGE_H
#define RC_ENGINE_TRIANGLES_STAGE_H

#include "core/engine/engine.h"
#include "core/engine/triangles/shading/bvh.h"
#include "core/engine/triangles/shading/light.h"
#include "core/engine/triangles/tiles.h"

typedef struct rc_stage_rules {
    const char *engine; /* the name for messages */
    int word_bits;
    int base_bits; /* base colours are cut to this many before lighting */
    bool shadows;
    int bounces;
    bool as_core; /* what the trace core could draw is shaded as it does */
} rc_stage_rules;

enum { RC_MAX_CHIP_LIGHTS = 4, RC_CHIP_SUM_BITS = 17, RC_AIM_HALFWAY = 4 };

/* Units in Q.14: one at 0, and one at RC_AIM_HALFWAY. */
typedef int16_t rc_aim __attribute__((vector_size(16)));

/* How a chip (chip.h) of one look answers the lights, with the base colour folded in. */
typedef struct rc_chip_look {
    bool allowed;
    int32_t ambient[3];                      /* with RC_CHIP_SUM_BITS, and the half for rounding */
    int16_t gains[RC_MAX_CHIP_LIGHTS][3][2]; /* Q.5: diffuse, then specular */
} rc_chip_look;

typedef struct rc_look {
    const rc_material_instance *finish;
    rc_response response;
    uint32_t reflect; /* Q.12 */
    bool one_color;
    rc_color base; /* that colour, cut */
    bool as_core;  /* one colour and diffuse light alone: its flat triangles are shaded as the trace core does
                    */
    rc_chip_look chip;
} rc_look;

typedef struct rc_fixed_uv {
    int64_t u, v; /* 24 fraction bits */
} rc_fixed_uv;

/* Shading works in stage units: the stored vertices, shifted to RC_BVH_BITS. */
typedef struct rc_stage {
    const rc_scene *scene;
    rc_stage_rules rules;
    rc_geometry geometry;
    rc_ivec32 *points;
    rc_ivec32 *normals;    /* Q.24 */
    rc_aim *short_normals; /* NULL unless a look allows chips */
    rc_fixed_uv *uvs;
    rc_look *looks; /* one a finish */
    rc_bvh bvh;     /* if there are shadows or bounces */
    uint8_t base_cut[256], final_cut[256];
} rc_stage;

typedef struct rc_stage_frame {
    rc_lens lens;
    rc_tiles tiles;
    rc_ivec eye;
    rc_lamp lamps[RC_MAX_LIGHTS];
    rc_ivec lights_seen[RC_MAX_LIGHTS]; /* in camera space */
    rc_aim *aims[RC_MAX_CHIP_LIGHTS];   /* for chips: at each vertex, to the light, and halfway to the eye */
} rc_stage_frame;

rc_status rc_stage_accepts(const rc_scene *scene, const rc_stage_rules *rules, rc_error *err);
rc_status rc_stage_accepts_pose(const rc_scene *scene, const rc_stage_rules *rules, const rc_pose *pose,
                                rc_error *err);
/* Makes the world's data an rc_stage, its parts the tiles, and its scratch an rc_canvas. */
rc_status rc_stage_prepare(rc_arena *arena, const rc_stage_rules *rules, rc_world *world, rc_error *err);
/* A triangle's normal in stage units, to the side from which its corners run counter-clockwise. */
rc_ivec rc_stage_front(const rc_stage *stage, const rc_triangle *triangle);
/* An engine's setup(). */
rc_status rc_stage_setup(rc_arena *arena, const rc_world *world, const rc_pose *pose, void *memory,
                         rc_error *err);

#endif
