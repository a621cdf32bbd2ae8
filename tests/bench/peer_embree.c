/* Peer benchmark: Embree's coherent packets of 16 rays and flat Lambert shading, on one thread. With
 * `shadows`, each lit hit also sends a ray to the light. Building the tree is not timed.
 *
 * Usage: peer_embree MESH.obj WIDTH HEIGHT SAMPLES plain|shadows [OUT.ppm]
 * The camera and light are those of scenes/bunny-trace.json at frame 0.
 */
#include "embree.h"
#include "files.h"
#include "timing.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

enum { TILE = 4, RAYS = TILE * TILE };
static const float EYE_Z = 2.4f, TAN_HALF_FOV = 0.35f * 16 / 9, LIGHT[3] = {2, 2.5f, 2.9f};
static const uint32_t BACKGROUND = 0x302018;

static plain_mesh mesh;
static int width, height;
static uint32_t *frame;
static RTCScene scene;

static void build_scene(RTCDevice device)
{
    scene = rtcNewScene(device);
    RTCGeometry geometry =
        triangle_geometry(device, mesh.positions, mesh.position_count, mesh.faces, mesh.face_count);
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(scene, geometry);
    rtcReleaseGeometry(geometry);
    rtcCommitScene(scene);
}

static inline void darken_shadows(const struct RTCRayHit16 *seen, float *lambert)
{
    _Alignas(64) int lit[RAYS];
    int any = 0;
    for (int i = 0; i < RAYS; i++)
        any |= lit[i] = -((seen->hit.geomID[i] != RTC_INVALID_GEOMETRY_ID) & (lambert[i] > 0));
    if (!any)
        return;
    struct RTCRay16 rays;
    for (int i = 0; i < RAYS; i++) {
        const float distance = lit[i] ? seen->ray.tfar[i] : 0;
        rays.org_x[i] = seen->ray.dir_x[i] * distance, rays.dir_x[i] = LIGHT[0] - rays.org_x[i];
        rays.org_y[i] = seen->ray.dir_y[i] * distance, rays.dir_y[i] = LIGHT[1] - rays.org_y[i];
        rays.org_z[i] = EYE_Z - distance, rays.dir_z[i] = LIGHT[2] - rays.org_z[i];
        rays.tnear[i] = 1e-4f, rays.tfar[i] = 1, rays.time[i] = 0;
        rays.mask[i] = ~0u, rays.id[i] = rays.flags[i] = 0;
    }
    OCCLUDE(lit, scene, &rays);
    for (int i = 0; i < RAYS; i++)
        lambert[i] = rays.tfar[i] < 0 ? 0 : lambert[i];
}

/* The light's direction is taken as the same everywhere. */
static inline void shade(const struct RTCRayHit16 *seen, bool shadows, uint32_t *tile)
{
    float lambert[RAYS];
    for (int i = 0; i < RAYS; i++) {
        const float x = seen->hit.Ng_x[i], y = seen->hit.Ng_y[i], z = seen->hit.Ng_z[i];
        lambert[i] = (.48f * x + .6f * y + .64f * z) / sqrtf(x * x + y * y + z * z + 1e-30f);
    }
    if (shadows)
        darken_shadows(seen, lambert);
    for (int i = 0; i < RAYS; i++) {
        const float light = .15f + .75f * (lambert[i] > 0 ? lambert[i] : 0);
        const uint32_t rgb = (int)(light * 230) | (int)(light * 200) << 8 | (int)(light * 160) << 16;
        tile[i] = seen->hit.geomID[i] != RTC_INVALID_GEOMETRY_ID ? rgb : BACKGROUND;
    }
}

static void render(bool shadows)
{
    const float step = 2 * TAN_HALF_FOV / width;
    _Alignas(64) int valid[RAYS];
    struct RTCRayHit16 r;
    memset(valid, -1, sizeof valid);
    memset(&r, 0, sizeof r);
    for (int y = 0; y < height; y += TILE)
        for (int x = 0; x < width; x += TILE) {
            for (int i = 0; i < RAYS; i++) {
                r.ray.org_z[i] = EYE_Z;
                r.ray.dir_x[i] = (x + (i & 3) - width / 2 + .5f) * step;
                r.ray.dir_y[i] = (height / 2 - y - (i >> 2) - .5f) * step;
                r.ray.dir_z[i] = -1;
                r.ray.tfar[i] = 1e30f;
                r.ray.mask[i] = ~0u;
                r.hit.geomID[i] = RTC_INVALID_GEOMETRY_ID;
            }
            INTERSECT(valid, scene, &r);
            uint32_t tile[RAYS];
            shade(&r, shadows, tile);
            for (int row = 0; row < TILE; row++)
                memcpy(&frame[(y + row) * width + x], &tile[row * TILE], TILE * sizeof *tile);
        }
}

int main(int argc, char **argv)
{
    if (argc < 6)
        return fputs("usage: peer_embree MESH.obj W H SAMPLES plain|shadows [OUT.ppm]\n", stderr), 2;
    width = atoi(argv[2]), height = atoi(argv[3]);
    const int samples = atoi(argv[4]);
    const bool shadows = strcmp(argv[5], "shadows") == 0;
    if (width < TILE || height < TILE || width % TILE || height % TILE || samples < 1 ||
        samples > MAX_SAMPLES)
        return fputs("bad argument (sizes must be multiples of 4)\n", stderr), 2;
    read_mesh(argv[1], &mesh);
    frame = calloc((size_t)width * height, sizeof *frame);
    build_scene(rtcNewDevice("threads=1"));
    render(shadows);
    if (argc > 6)
        write_ppm(argv[6], frame, width, height, width);

    double ms[MAX_SAMPLES];
    for (int i = 0; i < samples; i++) {
        const double start = cpu_ms();
        render(shadows);
        ms[i] = cpu_ms() - start;
    }
    printf("triangles=%d %dx%d cpu_med=%.4f\n", mesh.face_count, width, height, median(ms, samples));
    return 0;
}
