#include "core/scene/turntable.h"

#include "core/base/numbers.h"
#include "core/fixed/degrees.h"
#include "core/scene/camera/framing.h"
#include "core/scene/keyframes.h"

/* A longer lens than the usual one distorts less. */
#define DEFAULT_FOV 40
#define DEFAULT_PITCH (-20)
/* An orbit needs a radius. */
#define MAX_PITCH 89.9

void rc_turntable_dress_model(cJSON *root, const rc_scene_overrides *overrides)
{
    int size[2] = {overrides->width, overrides->height}, samples = 3;
    if (!overrides->width)
        rc_json_ints(rc_json_get(root, "size"), 2, size);
    /* No more in all than a frame of 4K has pixels. */
    while (samples > 1 && ((int64_t)size[0] * size[1] * samples * samples > (int64_t)3840 * 2160 ||
                           RC_MAX(size[0], size[1]) * samples > RC_MAX_IMAGE_SIDE))
        samples--;
    if (rc_json_is_default(rc_json_get(root, "samples")))
        cJSON_SetNumberHelper(rc_json_get(root, "samples"), samples);
    cJSON *mtl = rc_json_get(rc_json_get(root, "objects")->child, "mtl");
    if (mtl && rc_json_is_default(mtl))
        cJSON_SetValuestring(mtl, "full");
}

enum { SIDE, TOP, BOTTOM, FRONT, PLANES };

/* What the scene sweeps as it turns about a vertical axis. Each side plane of the view is moved out to
 * enclose it, as in framing.c. */
typedef struct sweep {
    rc_vec3 center;
    double outward[PLANES], upward[PLANES]; /* the level and the vertical part of each plane's normal */
    double offsets[PLANES];
} sweep;

static void enclose(void *context, rc_vec3 point)
{
    sweep *s = context;
    const rc_vec3 offset = rc_vec_sub(point, s->center);
    const double radius = sqrt(offset.x * offset.x + offset.z * offset.z);
    for (int i = 0; i < PLANES; i++)
        s->offsets[i] = fmax(s->offsets[i], radius * s->outward[i] + offset.y * s->upward[i]);
}

static void enclose_sprites(sweep *s, const rc_sprites *sprites)
{
    for (size_t i = 0; i < sprites->tracks.count; i++) {
        const rc_track *track = &sprites->tracks.items[i];
        for (const rc_sprite *key = track->keyframes, *end = key + track->count; key < end; key++) {
            const rc_vec3 offset = rc_vec_sub(key->position, s->center);
            const double radius = sqrt(offset.x * offset.x + offset.z * offset.z) + key->width / 2;
            enclose(s, rc_vec_add(s->center, rc_vec(radius, offset.y, 0)));
            enclose(s, rc_vec_add(s->center, rc_vec(radius, offset.y + key->height, 0)));
        }
    }
}

/* `slopes` are the tangents of half the view that may be filled, across and upward. */
static sweep sweep_of(const rc_scene *scene, const rc_basis *basis, const double slopes[2])
{
    sweep s = {.center = rc_vec_scale(rc_vec_add(scene->bounds.low, scene->bounds.high), 0.5)};
    const rc_vec3 normals[PLANES] = {
        [SIDE] = rc_vec_sub(basis->right, rc_vec_scale(basis->forward, slopes[0])),
        [TOP] = rc_vec_sub(basis->up, rc_vec_scale(basis->forward, slopes[1])),
        [BOTTOM] = rc_vec_sub(rc_vec_scale(basis->up, -1), rc_vec_scale(basis->forward, slopes[1])),
        [FRONT] = rc_vec_scale(basis->forward, -1)};
    for (int i = 0; i < PLANES; i++) {
        s.outward[i] = sqrt(normals[i].x * normals[i].x + normals[i].z * normals[i].z);
        s.upward[i] = normals[i].y;
        s.offsets[i] = -INFINITY;
    }
    rc_framing_visit(&scene->objects, &scene->instances.hull, enclose, &s);
    for (int corner = 0; scene->level && corner < 8; corner++) {
        const rc_vec3 extent = rc_level_extent(scene->level);
        enclose(&s, rc_vec(corner & 1 ? extent.x : 0, corner & 2 ? extent.y : 0, corner & 4 ? extent.z : 0));
    }
    enclose_sprites(&s, &scene->sprites);
    return s;
}

static void fit_orbit(rc_scene *scene)
{
    rc_camera *camera = &scene->camera;
    rc_pose *pose = &camera->start.pose;
    const double aspect = (double)scene->height / scene->width,
                 slope = pose->ortho > 0 ? 0 : RC_FRAMING_FILL * rc_tan_degrees(pose->fov / 2);
    const rc_basis basis = rc_pose_basis(pose);
    const sweep s = sweep_of(scene, &basis, (double[]){slope, slope * aspect});
    const double half_height = (s.offsets[TOP] + s.offsets[BOTTOM]) / 2,
                 size = rc_framing_diagonal(scene->bounds);
    double distance = s.offsets[FRONT] + (slope > 0 ? size / 8 : 2 * size);
    if (slope > 0)
        distance = fmax(distance, fmax(s.offsets[SIDE], half_height / aspect) / slope);
    else
        pose->ortho = fmax(pose->ortho, 2 * fmax(s.offsets[SIDE], half_height / aspect) / RC_FRAMING_FILL);

    /* The eye rises until as much is left above as below, and looks where its line of sight meets the axis.
     */
    const double rise = (s.offsets[TOP] - s.offsets[BOTTOM]) / 2, cosine = rc_cos_degrees(pose->pitch),
                 sine = rc_sin_degrees(pose->pitch);
    distance = fmax(distance, size / 8 - rise * sine / cosine);
    const double reach = distance + rise * sine / cosine;
    camera->start.target = camera->orbit.center = rc_vec_add(s.center, rc_vec(0, rise / cosine, 0));
    camera->orbit.radius = reach * cosine;
    camera->orbit.height = -reach * sine;
    camera->orbit.phase = pose->yaw + 180;
    camera->orbit.turns = 1;
}

/* `aside` and `above` are from the eye, in its distances from the scene. */
static rc_status add_light(rc_loader *loader, rc_scene *scene, double aside, double above, double intensity,
                           rc_error *err)
{
    if (scene->light_count == RC_MAX_LIGHTS)
        return RC_OK;
    const rc_camera *camera = &scene->camera;
    const rc_vec3 center = rc_vec_scale(rc_vec_add(scene->bounds.low, scene->bounds.high), 0.5);
    rc_light_keyframe *keyframes;
    RC_NEW(loader->arena, keyframes, camera->frames, err);
    rc_playback playback = {.camera = camera};
    for (int frame = 0; frame < camera->frames; frame++) {
        const rc_pose pose = rc_playback_seek(&playback, frame);
        const rc_basis basis = rc_pose_basis(&pose);
        const rc_vec3 offset = rc_vec_add(rc_vec_scale(basis.right, aside), rc_vec_scale(basis.up, above));
        keyframes[frame] = (rc_light_keyframe){
            .frame = frame,
            .position = rc_vec_add(pose.position,
                                   rc_vec_scale(offset, rc_vec_length(rc_vec_sub(pose.position, center)))),
            .color = rc_vec(255, 255, 255),
            .intensity = intensity};
    }
    const rc_light light = {.track = {keyframes, (size_t)camera->frames, sizeof *keyframes, RC_STEP}};
    scene->lights[scene->light_count++] = rc_light_at(&light, 0);
    RC_PUSH(loader->arena, loader->tracks, light.track, err);
    return RC_OK;
}

static bool read_number(const cJSON *object, const char *key, double *out)
{
    const cJSON *item = rc_json_get(object, key);
    if (!item || rc_json_is_default(item))
        return false;
    *out = item->valuedouble;
    return true;
}

/* `item` may be NULL. */
static void read_view(const cJSON *item, rc_pose *pose)
{
    read_number(item, "yaw", &pose->yaw);
    read_number(item, "pitch", &pose->pitch);
    if (read_number(item, "fov", &pose->fov))
        pose->ortho = 0;
    read_number(item, "ortho", &pose->ortho);
}

rc_status rc_turntable_apply(rc_loader *loader, const cJSON *script, int frames, rc_scene *scene,
                             rc_error *err)
{
    rc_camera *camera = &scene->camera;
    *camera =
        (rc_camera){.motion = RC_ORBIT,
                    .frames = frames,
                    .start = {.pose = {.yaw = RC_FRAMING_YAW, .pitch = DEFAULT_PITCH, .fov = DEFAULT_FOV},
                              .up = rc_vec(0, 1, 0)}};
    rc_pose *pose = &camera->start.pose;
    read_view(script, pose);
    read_view(cJSON_GetArrayItem(rc_json_get(script, "keyframes"), 0), pose);
    pose->pitch = RC_CLAMP(pose->pitch, -MAX_PITCH, MAX_PITCH);
    camera->has_ortho = pose->ortho > 0;
    RC_TRY(rc_arena_printf(loader->arena, &camera->place, err, "%s: --turntable", scene->path));
    fit_orbit(scene);

    /* A scene's own lights stay, and need only enough beside them that no side is dark. */
    const cJSON *lights = rc_json_get(scene->document, "lights");
    if (lights && lights->child)
        return add_light(loader, scene, -0.3, 0.3, 0.4, err);
    scene->light_count = 0;
    RC_TRY(add_light(loader, scene, -0.6, 0.45, 0.8, err));
    return add_light(loader, scene, 0.7, -0.25, 0.35, err);
}
