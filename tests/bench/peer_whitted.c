/* Peer benchmark: a Whitted ray tracer on Embree, in floats, on one thread. It draws what `trace` draws of a
 * still scene: nearest texels, cut-outs, Blinn-Phong lighting, shadows and mirrors. The rays of a tile go in
 * packets of 16, which are packed again after each bounce, and are shaded 16 at a time. They are timed as
 * single packets and as streams, and the quicker counts. Loading and building the tree are not timed.
 *
 * Usage: peer_whitted SCENE.json FRAMES [OUT.ppm]
 * OUT.ppm gets frame 0. rendercli's library reads the scene.
 */
#include "core/base/numbers.h"
#include "core/scene/scene_reader.h"
#include "embree.h"
#include "files.h"
#include "timing.h"

#include <string.h>

enum { STAMP = 4, LANES = STAMP * STAMP, TILE = 32, PACKETS = TILE * TILE / LANES };
#define EACH_LANE for (int i = 0; i < LANES; i++)

typedef float floats __attribute__((vector_size(4 * LANES)));
typedef int32_t ints __attribute__((vector_size(4 * LANES)));
typedef struct vectors {
    floats x, y, z;
} vectors;

typedef struct face {
    float normals[3][3], uvs[3][2];
    int material;
} face;

typedef struct surface {
    rc_material material;
    uint32_t *texels;
} surface;

typedef struct packet {
    vectors from, direction;
    floats weight; /* its share of the pixel */
    ints pixel;
} packet;

typedef struct queue {
    packet packets[PACKETS];
    int count;
} queue;

static const ints LANE = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

static rc_scene world;
static RTCScene scene;
static face *faces;
static surface *surfaces;
static float lift; /* how far a ray starts off its surface */
static bool streams;
static _Alignas(64) float sums[3][TILE * TILE];
static uint32_t *frame;

static inline floats all(double value)
{
    return (floats){0} + (float)value;
}

static inline floats choose(ints mask, floats then, floats otherwise)
{
    floats out;
    EACH_LANE out[i] = mask[i] ? then[i] : otherwise[i];
    return out;
}

static inline unsigned bits_of(ints mask)
{
    static const ints BITS = {1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    unsigned bits = 0;
    mask &= BITS;
    EACH_LANE bits |= mask[i];
    return bits;
}

static inline floats load(const float *numbers)
{
    return *(const floats *)numbers;
}

static inline vectors spread(rc_vec3 a)
{
    return (vectors){all(a.x), all(a.y), all(a.z)};
}

static inline floats dot(vectors a, vectors b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vectors along(vectors from, vectors direction, floats distance)
{
    return (vectors){from.x + direction.x * distance, from.y + direction.y * distance,
                     from.z + direction.z * distance};
}

static inline vectors times(vectors a, floats factor)
{
    return (vectors){a.x * factor, a.y * factor, a.z * factor};
}

static inline vectors unit(vectors a)
{
    floats factor = dot(a, a) + 1e-30f;
    EACH_LANE factor[i] = 1 / sqrtf(factor[i]);
    return times(a, factor);
}

static inline int texel_index(const rc_image *texture, float u, float v)
{
    const int x = (int)((u - floorf(u)) * texture->width), y = (int)((ceilf(v) - v) * texture->height);
    return RC_MIN(y, texture->height - 1) * texture->width + RC_MIN(x, texture->width - 1);
}

static void skip_holes(const struct RTCFilterFunctionNArguments *arguments)
{
    /* The hits are an array for each of Ng_x, Ng_y, Ng_z, u, v and primID. */
    const size_t count = arguments->N;
    const float *seconds = (float *)arguments->hit + 3 * count, *thirds = seconds + count;
    const unsigned *triangles = (const unsigned *)(thirds + count);
    for (unsigned i = 0; i < count; i++) {
        if (!arguments->valid[i])
            continue;
        const face *f = (face *)arguments->geometryUserPtr + triangles[i];
        const surface *s = &surfaces[f->material];
        const float second = seconds[i], third = thirds[i];
        const int at =
            texel_index(s->material.texture, f->uvs[0][0] + f->uvs[1][0] * second + f->uvs[2][0] * third,
                        f->uvs[0][1] + f->uvs[1][1] * second + f->uvs[2][1] * third);
        arguments->valid[i] = -((int)(s->texels[at] >> 24) >= s->material.alpha_cutoff);
    }
}

/* Attributes are kept as the first corner's, and the differences of the other two. */
static face face_of(const rc_mesh *mesh, const rc_triangle *triangle)
{
    face f = {.material = (int)triangle->material_instance};
    const rc_vec3 cross = rc_triangle_cross(mesh, triangle);
    for (int corner = 0; corner < 3; corner++) {
        const uint32_t normal = triangle->normals[corner], uv = triangle->uvs[corner];
        for (int axis = 0; axis < 3; axis++)
            f.normals[corner][axis] =
                (normal == RC_NO_INDEX ? cross.axis[axis] / (rc_vec_length(cross) + 1e-30)
                                       : mesh->normals.items[normal].axis[axis]) -
                f.normals[0][axis];
        if (uv != RC_NO_INDEX) {
            f.uvs[corner][0] = mesh->uvs.items[uv].u - f.uvs[0][0];
            f.uvs[corner][1] = mesh->uvs.items[uv].v - f.uvs[0][1];
        }
    }
    return f;
}

static surface surface_of(const rc_material *material)
{
    const rc_image *texture = material->texture;
    surface s = {*material, texture ? calloc((size_t)texture->width * texture->height, 4) : NULL};
    for (int y = 0; texture && y < texture->height; y++)
        for (int x = 0; x < texture->width; x++)
            s.texels[y * texture->width + x] = rc_image_color(texture, x, y) |
                                               (texture->channels == 4 ? rc_image_at(texture, x, y)[3] : 255u)
                                                   << 24;
    return s;
}

/* Geometry 0 has the solid triangles, and geometry 1 the cut-outs, so that only those pay for a filter. */
static int first_faces[2];

static void build_scene(RTCDevice device, const rc_mesh *mesh)
{
    surfaces = calloc(mesh->material_instances.count, sizeof *surfaces);
    for (size_t i = 0; i < mesh->material_instances.count; i++)
        surfaces[i] = surface_of(&mesh->material_instances.items[i].material);
    float(*positions)[3] = calloc(mesh->positions.count + 1, sizeof *positions);
    for (size_t i = 0; i < mesh->positions.count; i++)
        for (int axis = 0; axis < 3; axis++)
            positions[i][axis] = mesh->positions.items[i].axis[axis];
    uint32_t(*corners)[3] = calloc(mesh->triangles.count + 1, sizeof *corners);
    faces = calloc(mesh->triangles.count, sizeof *faces);
    scene = rtcNewScene(device);
    rtcSetSceneBuildQuality(scene, RTC_BUILD_QUALITY_HIGH);
    for (int holes = 0, count = 0; holes < 2; holes++) {
        const int first = first_faces[holes] = count;
        for (size_t i = 0; i < mesh->triangles.count; i++) {
            const rc_triangle *triangle = &mesh->triangles.items[i];
            if ((surfaces[triangle->material_instance].material.alpha_cutoff > 0) != holes)
                continue;
            memcpy(corners[count], triangle->positions, sizeof *corners);
            faces[count++] = face_of(mesh, triangle);
        }
        if (count == first)
            continue;
        RTCGeometry geometry =
            triangle_geometry(device, positions, (int)mesh->positions.count, corners + first, count - first);
        rtcSetGeometryUserData(geometry, faces + first);
        rtcSetGeometryIntersectFilterFunction(geometry, holes ? skip_holes : NULL);
        rtcSetGeometryOccludedFilterFunction(geometry, holes ? skip_holes : NULL);
        rtcCommitGeometry(geometry);
        rtcAttachGeometryByID(scene, geometry, holes);
    }
    rtcCommitScene(scene);
}

static inline void set_rays(struct RTCRay16 *rays, vectors from, vectors direction, floats length)
{
    *(floats *)rays->org_x = from.x, *(floats *)rays->org_y = from.y, *(floats *)rays->org_z = from.z;
    *(floats *)rays->dir_x = direction.x, *(floats *)rays->dir_y = direction.y,
             *(floats *)rays->dir_z = direction.z;
    *(floats *)rays->tnear = *(floats *)rays->time = all(0), *(floats *)rays->tfar = length;
    *(ints *)rays->mask = (ints){0} - 1, *(ints *)rays->flags = (ints){0};
}

/* A ray whose length is negative is left out. */
static void intersect_all(struct RTCRayHit16 *rays, int count)
{
#ifndef EMBREE4
    if (streams) {
        rtcIntersectNM(scene, &context, (struct RTCRayHitN *)rays, LANES, count, sizeof *rays);
        return;
    }
#endif
    for (int i = 0; i < count; i++) {
        const ints valid = load(rays[i].ray.tfar) > 0;
        INTERSECT((const int *)&valid, scene, &rays[i]);
    }
}

static void occlude_all(struct RTCRay16 *rays, int count)
{
#ifndef EMBREE4
    if (streams) {
        rtcOccludedNM(scene, &context, (struct RTCRayN *)rays, LANES, count, sizeof *rays);
        return;
    }
#endif
    for (int i = 0; i < count; i++) {
        const ints valid = load(rays[i].tfar) > 0;
        OCCLUDE((const int *)&valid, scene, &rays[i]);
    }
}

typedef struct points {
    ints hit;
    floats colors[3];
    vectors position, normal, face_normal, to_viewer;
    floats base[3], ambient, diffuse, specular, shininess, reflect;
} points;

static inline vectors lifted(const points *p, vectors direction)
{
    return along(p->position, p->face_normal,
                 choose(dot(p->face_normal, direction) < 0, all(-lift), all(lift)));
}

static inline void find_materials(points *p, ints hit, ints materials, const floats uv[2])
{
    ints colors = {0};
    p->ambient = p->diffuse = p->specular = p->shininess = p->reflect = all(0);
    for (unsigned left = bits_of(hit); left;) {
        const int index = materials[__builtin_ctz(left)];
        const rc_material *m = &surfaces[index].material;
        const ints same = (materials == index) & hit;
        ints own = (ints){0} + (int)m->color;
        if (m->texture) {
            const rc_image texture = *m->texture;
            const uint32_t *texels = surfaces[index].texels;
            EACH_LANE own[i] = texel_index(&texture, uv[0][i], uv[1][i]);
            EACH_LANE own[i] = texels[own[i]];
        }
        colors |= own & same;
        p->ambient = choose(same, all(m->ambient), p->ambient);
        p->diffuse = choose(same, all(m->diffuse), p->diffuse);
        p->specular = choose(same, all(m->specular), p->specular);
        p->shininess = choose(same, all(m->shininess), p->shininess);
        p->reflect = choose(same, all(m->reflect), p->reflect);
        left &= ~bits_of(same);
    }
    for (int channel = 0; channel < 3; channel++)
        p->base[channel] = __builtin_convertvector(colors >> 8 * channel & 255, floats);
}

/* A packet hits few triangles, so each is read once and not gathered. */
static inline void find_points(const packet *rays, const struct RTCRayHit16 *seen, ints hit, points *p)
{
    const ints triangles =
        *(const ints *)seen->hit.primID + (first_faces[1] & (*(const ints *)seen->hit.geomID == 1));
    const floats second = load(seen->hit.u), third = load(seen->hit.v);
    floats normal[3] = {0}, uv[2] = {0};
    ints materials = {0};
    for (unsigned left = bits_of(hit); left;) {
        const int index = triangles[__builtin_ctz(left)];
        const face *f = &faces[index];
        const ints same = (triangles == index) & hit;
        for (int k = 0; k < 3; k++)
            normal[k] = choose(same, f->normals[0][k] + f->normals[1][k] * second + f->normals[2][k] * third,
                               normal[k]);
        for (int k = 0; k < 2; k++)
            uv[k] = choose(same, f->uvs[0][k] + f->uvs[1][k] * second + f->uvs[2][k] * third, uv[k]);
        materials |= f->material & same;
        left &= ~bits_of(same);
    }
    p->position = along(rays->from, rays->direction, choose(hit, load(seen->ray.tfar), all(0)));
    p->face_normal = unit((vectors){load(seen->hit.Ng_x), load(seen->hit.Ng_y), load(seen->hit.Ng_z)});
    p->to_viewer = times(rays->direction, all(-1));
    p->normal = times(unit((vectors){normal[0], normal[1], normal[2]}),
                      choose(dot(p->face_normal, p->to_viewer) < 0, all(-1), all(1)));
    find_materials(p, hit, materials, uv);
}

static inline vectors span_to(const rc_light *light, const points *p)
{
    return light->directional ? spread(rc_vec_scale(light->direction, -1))
                              : along(spread(light->position), p->position, all(-1));
}

static inline void add_light(const rc_light *light, points *p, ints lit)
{
    const vectors span = span_to(light, p), to_light = unit(span);
    const floats cosine = dot(p->normal, to_light);
    const floats strength =
        choose(lit, all(light->intensity) / (light->inverse_square ? dot(span, span) : all(1)), all(0));
    floats highlight = all(0);
    if (bits_of(lit & (p->specular > 0))) {
        const floats facing = dot(p->normal, unit(along(to_light, p->to_viewer, all(1))));
        EACH_LANE highlight[i] = exp2f(fmaxf(log2f(fmaxf(facing[i], 1e-6f)) * p->shininess[i], -30));
    }
    for (int channel = 0; channel < 3; channel++)
        p->colors[channel] += strength * (rc_color_channel(light->color, channel) / 255.0f) *
                              (p->base[channel] * p->diffuse * cosine + 255 * p->specular * highlight);
}

/* Only the points that face the light send a ray. */
static void shine(const rc_light *light, points *all_points, int count)
{
    static struct RTCRay16 rays[PACKETS];
    points *facing[PACKETS];
    int sent = 0;
    for (points *p = all_points; p < all_points + count; p++) {
        const vectors span = span_to(light, p);
        const ints faces = p->hit & (dot(p->normal, span) > 0);
        if (!bits_of(faces))
            continue;
        set_rays(&rays[sent], lifted(p, span), span,
                 choose(faces, all(light->directional ? 1e30 : 1), all(-1)));
        facing[sent++] = p;
    }
    if (world.trace.shadows && sent > 0)
        occlude_all(rays, sent);
    for (int i = 0; i < sent; i++)
        if (bits_of(load(rays[i].tfar) > 0))
            add_light(light, facing[i], load(rays[i].tfar) > 0);
}

static inline void push(queue *next, const packet *rays, unsigned lanes)
{
    if (lanes == (1u << LANES) - 1 && next->count % LANES == 0) {
        next->packets[next->count / LANES] = *rays;
        next->count += LANES;
        return;
    }
    for (; lanes; lanes &= lanes - 1, next->count++) {
        packet *to = &next->packets[next->count / LANES];
        const int from = __builtin_ctz(lanes), at = next->count % LANES;
        to->from.x[at] = rays->from.x[from], to->direction.x[at] = rays->direction.x[from];
        to->from.y[at] = rays->from.y[from], to->direction.y[at] = rays->direction.y[from];
        to->from.z[at] = rays->from.z[from], to->direction.z[at] = rays->direction.z[from];
        to->weight[at] = rays->weight[from], to->pixel[at] = rays->pixel[from];
    }
}

/* Adds what the rays see to their pixels, and queues their reflections. */
static inline void finish(const packet *rays, const points *p, ints valid, int bounce, queue *next)
{
    const floats reflect = choose(p->hit & -(bounce < world.trace.bounces), p->reflect, all(0));
    const unsigned mirrors = bits_of(reflect > 0);
    if (mirrors) {
        const vectors direction = along(rays->direction, p->normal, 2 * dot(p->normal, p->to_viewer));
        push(next, &(packet){lifted(p, direction), direction, rays->weight * reflect, rays->pixel}, mirrors);
    }
    for (int channel = 0; channel < 3; channel++) {
        const floats own = choose(p->colors[channel] > 255, all(255), p->colors[channel]),
                     color = choose(p->hit, own * (1 - reflect),
                                    all(rc_color_channel(world.background, channel)));
        if (bounce == 0)
            *(floats *)&sums[channel][rays->pixel[0]] = color;
        else
            EACH_LANE sums[channel][rays->pixel[i]] += valid[i] ? color[i] * rays->weight[i] : 0;
    }
}

static void trace(const queue *now, int bounce, queue *next)
{
    static struct RTCRayHit16 seen[PACKETS];
    static points found[PACKETS];
    const int count = (now->count + LANES - 1) / LANES;
    for (int i = 0; i < count; i++) {
        set_rays(&seen[i].ray, now->packets[i].from, now->packets[i].direction,
                 choose(LANE < now->count - i * LANES, all(1e30), all(-1)));
        *(ints *)seen[i].hit.geomID = (ints){0} - 1;
    }
    intersect_all(seen, count);
    for (int i = 0; i < count; i++) {
        points *p = &found[i];
        p->hit = *(ints *)seen[i].hit.geomID != -1;
        if (!bits_of(p->hit))
            continue;
        find_points(&now->packets[i], &seen[i], p->hit, p);
        for (int channel = 0; channel < 3; channel++)
            p->colors[channel] = p->base[channel] * p->ambient;
    }
    for (int light = 0; light < world.light_count; light++)
        shine(&world.lights[light], found, count);
    next->count = 0;
    for (int i = 0; i < count; i++)
        finish(&now->packets[i], &found[i], LANE < now->count - i * LANES, bounce, next);
}

/* Pixels are numbered stamp by stamp. */
static void render_tile(const rc_pose *pose, const rc_basis *basis, float pixel_size, int left, int top)
{
    static queue queues[2];
    const int right = RC_MIN(left + TILE, world.width), bottom = RC_MIN(top + TILE, world.height);
    queues->count = 0;
    for (int y = top; y < bottom; y += STAMP)
        for (int x = left; x < right; x += STAMP, queues->count += LANES) {
            const floats across =
                             __builtin_convertvector(x + LANE % STAMP, floats) + (1 - world.width) / 2.0f,
                         down = __builtin_convertvector(y + LANE / STAMP, floats) + (1 - world.height) / 2.0f;
            const vectors direction =
                along(along(spread(basis->forward), spread(basis->right), across * pixel_size),
                      spread(basis->up), down * -pixel_size);
            queues->packets[queues->count / LANES] =
                (packet){spread(pose->position), unit(direction), all(1), queues->count + LANE};
        }
    for (int bounce = 0; queues[bounce % 2].count > 0; bounce++)
        trace(&queues[bounce % 2], bounce, &queues[1 - bounce % 2]);
    for (int y = top, pixel = 0; y < bottom; y += STAMP)
        for (int x = left; x < right; x += STAMP, pixel += LANES) {
            ints colors = {0};
            for (int channel = 0; channel < 3; channel++)
                colors |= __builtin_convertvector(load(&sums[channel][pixel]) + 0.499f, ints) << 8 * channel;
            for (int row = 0; row < STAMP; row++)
                memcpy(&frame[(y + row) * world.width + x], (int32_t *)&colors + row * STAMP,
                       STAMP * sizeof *frame);
        }
}

static void render(int number)
{
    const rc_pose pose = rc_playback_state(&(rc_playback){.camera = &world.camera}, number).pose;
    const rc_basis basis = rc_pose_basis(&pose);
    const float pixel_size = rc_pose_pixel_size(&pose, world.width);
    for (int top = 0; top < world.height; top += TILE)
        for (int left = 0; left < world.width; left += TILE)
            render_tile(&pose, &basis, pixel_size, left, top);
}

int main(int argc, char **argv)
{
    static rc_arena arena;
    rc_error err;
    rc_mesh mesh;
    const int frames = argc > 2 ? atoi(argv[2]) : 0;
    if (frames < 1 || frames > MAX_SAMPLES)
        return fputs("usage: peer_whitted SCENE.json FRAMES [OUT.ppm]\n", stderr), 2;
    if (rc_scene_load(&arena, argv[1], &(rc_scene_overrides){0}, &world, &err) != RC_OK ||
        rc_scene_mesh(&arena, &world, &mesh, &err) != RC_OK)
        return fprintf(stderr, "%s\n", err.message), 2;
    if (world.width % STAMP || world.height % STAMP)
        return fputs("sizes must be multiples of 4\n", stderr), 2;
    lift = 1e-5 * rc_vec_length(rc_vec_sub(world.bounds.high, world.bounds.low));
    frame = calloc((size_t)world.width * world.height, sizeof *frame);
    build_scene(rtcNewDevice("threads=1"), &mesh);
    streams = true;
    render(0);
    if (argc > 3)
        write_ppm(argv[3], frame, world.width, world.height, world.width);

    double ms[2][MAX_SAMPLES];
    for (int i = 0; i < 2 * frames; i++) {
        streams = i % 2;
        const double start = cpu_ms();
        render(i / 2);
        ms[streams][i / 2] = cpu_ms() - start;
    }
    const double times[2] = {median(ms[0], frames), median(ms[1], frames)};
    printf("triangles=%zu packets=%.4f streams=%.4f cpu_med=%.4f\n", mesh.triangles.count, times[0], times[1],
           fmin(times[0], times[1]));
    return 0;
}
