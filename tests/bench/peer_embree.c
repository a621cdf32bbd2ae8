/* Peer benchmark: Embree primary rays plus flat Lambert shading.
 * Measures BVH build time and ms/frame for single rays and coherent packets.
 *
 * Usage: peer_embree MESH WIDTH HEIGHT PACKET THREADS FRAMES [OUT.ppm]
 *        MESH is an OBJ of "v x y z" and "f a b c" lines that fits [-1,1]^3,
 *        or "cube" (12 triangles), or "torus" (128). PACKET is 1, 8 or 16.
 * Camera: at (0,0,2.4) looking down -z, tan(half vertical FOV) = 0.35.
 */
#ifdef EMBREE4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif
#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "timing.h"

#ifdef EMBREE4
typedef struct RTCIntersectArguments Query;
#define QUERY_INIT(q) (rtcInitIntersectArguments(q), (q)->flags = RTC_RAY_QUERY_FLAG_COHERENT)
#define TRACE1(q, r) rtcIntersect1(scene, r, q)
#define TRACE(N, valid, q, r) rtcIntersect##N(valid, scene, r, q)
#else
typedef struct RTCIntersectContext Query;
#define QUERY_INIT(q) (rtcInitIntersectContext(q), (q)->flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT)
#define TRACE1(q, r) rtcIntersect1(scene, q, r)
#define TRACE(N, valid, q, r) rtcIntersect##N(valid, scene, q, r)
#endif

enum { MAX_ITEMS = 1 << 20, MAX_FRAMES = 1000, MAX_THREADS = 64, BUILDS = 15, BAND = 4 };
static const float EYE_Z = 2.4f, TAN_HALF_FOV = 0.35f;
static const uint32_t BACKGROUND = 0x302018;

static float vertices[MAX_ITEMS][3];
static unsigned faces[MAX_ITEMS][3];
static int vertex_count, face_count, width, height, packet;
static uint32_t *frame;
static RTCScene scene;
static atomic_int next_row;

static double now_ms(clockid_t clock)
{
    struct timespec t;
    clock_gettime(clock, &t);
    return t.tv_sec * 1e3 + t.tv_nsec / 1e6;
}

/* Adds a vertex of a built-in shape, tilted so that several sides show. */
static void add_tilted(float x, float y, float z)
{
    float c = cosf(0.6f), s = sinf(0.6f), z1 = c * z - s * x;
    float *v = vertices[vertex_count++];
    v[0] = c * x + s * z;
    v[1] = c * y - s * z1;
    v[2] = s * y + c * z1;
}

static void add_quad(unsigned a, unsigned b, unsigned c, unsigned d)
{
    memcpy(faces[face_count], (unsigned[]){a, b, c, a, c, d}, 2 * sizeof faces[0]);
    face_count += 2;
}

static void load_mesh(const char *name)
{
    if (!strcmp(name, "cube")) {
        for (int i = 0; i < 8; i++)
            add_tilted(i & 1 ? .5f : -.5f, i & 2 ? .5f : -.5f, i & 4 ? .5f : -.5f);
        add_quad(0, 2, 3, 1), add_quad(4, 5, 7, 6), add_quad(0, 1, 5, 4);
        add_quad(2, 6, 7, 3), add_quad(0, 4, 6, 2), add_quad(1, 3, 7, 5);
    } else if (!strcmp(name, "torus")) {
        for (int i = 0; i < 8; i++)
            for (int j = 0; j < 8; j++) {
                float u = i * (float)M_PI / 4, v = j * (float)M_PI / 4, r = .6f + .3f * cosf(v);
                add_tilted(r * cosf(u), r * sinf(u), .3f * sinf(v));
                int i1 = (i + 1) % 8, j1 = (j + 1) % 8;
                add_quad(i * 8 + j, i1 * 8 + j, i1 * 8 + j1, i * 8 + j1);
            }
    } else {
        FILE *file = fopen(name, "r");
        if (!file)
            perror(name), exit(1);
        char line[256];
        while (fgets(line, sizeof line, file) && vertex_count < MAX_ITEMS - 1 && face_count < MAX_ITEMS) {
            float *v = vertices[vertex_count];
            unsigned *f = faces[face_count];
            if (sscanf(line, "v %f %f %f", v, v + 1, v + 2) == 3)
                vertex_count++;
            else if (sscanf(line, "f %u %u %u", f, f + 1, f + 2) == 3)
                f[0]--, f[1]--, f[2]--, face_count++;
        }
        fclose(file);
    }
}

static RTCScene build_scene(RTCDevice device)
{
    RTCScene built = rtcNewScene(device);
    RTCGeometry mesh = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    rtcSetSharedGeometryBuffer(mesh, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, vertices, 0, 12,
                               vertex_count);
    rtcSetSharedGeometryBuffer(mesh, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, faces, 0, 12, face_count);
    rtcCommitGeometry(mesh);
    rtcAttachGeometry(built, mesh);
    rtcReleaseGeometry(mesh);
    rtcCommitScene(built);
    return built;
}

static inline uint32_t shade(int hit, float x, float y, float z)
{
    float lambert = (.48f * x + .6f * y + .64f * z) / sqrtf(x * x + y * y + z * z + 1e-30f);
    float light = .15f + .85f * (lambert > 0 ? lambert : 0);
    uint32_t rgb = (int)(light * 230) | (int)(light * 200) << 8 | (int)(light * 160) << 16;
    return hit ? rgb : BACKGROUND;
}

static void trace_band_1(int top, float step, Query *query)
{
    for (int y = top; y < top + BAND; y++)
        for (int x = 0; x < width; x++) {
            struct RTCRayHit r = {.ray = {.org_z = EYE_Z,
                                          .dir_x = (x + .5f - width / 2) * step,
                                          .dir_y = (height / 2 - y - .5f) * step,
                                          .dir_z = -1,
                                          .tfar = 1e30f,
                                          .mask = ~0u},
                                  .hit = {.geomID = RTC_INVALID_GEOMETRY_ID}};
            TRACE1(query, &r);
            frame[y * width + x] = r.hit.geomID == RTC_INVALID_GEOMETRY_ID
                                       ? BACKGROUND
                                       : shade(1, r.hit.Ng_x, r.hit.Ng_y, r.hit.Ng_z);
        }
}

/* A packet covers a tile four pixels wide and N/4 high. */
#define DEFINE_TRACE_BAND(N)                                                                   \
    static void trace_band_##N(int top, float step, Query *query)                              \
    {                                                                                          \
        _Alignas(64) int valid[N];                                                             \
        struct RTCRayHit##N r;                                                                 \
        memset(valid, -1, sizeof valid);                                                       \
        memset(&r, 0, sizeof r);                                                               \
        for (int y = top; y < top + BAND; y += N / 4)                                          \
            for (int x = 0; x < width; x += 4) {                                               \
                for (int i = 0; i < N; i++) {                                                  \
                    r.ray.org_z[i] = EYE_Z;                                                    \
                    r.ray.dir_x[i] = (x + (i & 3) - width / 2 + .5f) * step;                   \
                    r.ray.dir_y[i] = (height / 2 - y - (i >> 2) - .5f) * step;                 \
                    r.ray.dir_z[i] = -1;                                                       \
                    r.ray.tfar[i] = 1e30f;                                                     \
                    r.ray.mask[i] = ~0u;                                                       \
                    r.hit.geomID[i] = RTC_INVALID_GEOMETRY_ID;                                 \
                }                                                                              \
                TRACE(N, valid, query, &r);                                                    \
                uint32_t tile[N];                                                              \
                for (int i = 0; i < N; i++)                                                    \
                    tile[i] = shade(r.hit.geomID[i] != RTC_INVALID_GEOMETRY_ID, r.hit.Ng_x[i], \
                                    r.hit.Ng_y[i], r.hit.Ng_z[i]);                             \
                for (int row = 0; row < N / 4; row++)                                          \
                    memcpy(&frame[(y + row) * width + x], &tile[row * 4], 16);                 \
            }                                                                                  \
    }
DEFINE_TRACE_BAND(8)
DEFINE_TRACE_BAND(16)

static void *worker(void *unused)
{
    Query query;
    QUERY_INIT(&query);
    float step = 2 * TAN_HALF_FOV / height;
    for (int top; (top = atomic_fetch_add(&next_row, BAND)) < height;)
        (packet == 16 ? trace_band_16 : packet == 8 ? trace_band_8 : trace_band_1)(top, step, &query);
    return unused;
}

static void write_ppm(const char *path)
{
    FILE *file = fopen(path, "wb");
    if (!file)
        perror(path), exit(1);
    fprintf(file, "P6\n%d %d\n255\n", width, height);
    for (int i = 0; i < width * height; i++)
        fwrite(&frame[i], 1, 3, file);
    fclose(file);
}

int main(int argc, char **argv)
{
    if (argc < 7)
        return fputs("usage: peer_embree MESH W H PACKET THREADS FRAMES [OUT.ppm]\n", stderr), 2;
    width = atoi(argv[2]), height = atoi(argv[3]), packet = atoi(argv[4]);
    int threads = atoi(argv[5]), frames = atoi(argv[6]);
    if (width < 4 || height < 4 || width % 4 || height % 4 || threads < 1 || threads > MAX_THREADS ||
        frames < 1 || frames > MAX_FRAMES)
        return fputs("bad argument (sizes must be multiples of 4)\n", stderr), 2;
    load_mesh(argv[1]);
    frame = calloc((size_t)width * height, sizeof *frame);

    char config[32];
    snprintf(config, sizeof config, "threads=%d", threads);
    RTCDevice device = rtcNewDevice(config);
    double build[BUILDS], wall[MAX_FRAMES], cpu[MAX_FRAMES];
    for (int i = 0; i < BUILDS; i++) {
        if (scene)
            rtcReleaseScene(scene);
        double start = now_ms(CLOCK_MONOTONIC);
        scene = build_scene(device);
        build[i] = now_ms(CLOCK_MONOTONIC) - start;
    }
    for (int i = 0; i < frames; i++) {
        double wall0 = now_ms(CLOCK_MONOTONIC), cpu0 = now_ms(CLOCK_PROCESS_CPUTIME_ID);
        pthread_t helpers[MAX_THREADS];
        next_row = 0;
        for (int t = 1; t < threads; t++)
            pthread_create(&helpers[t], NULL, worker, NULL);
        worker(NULL);
        for (int t = 1; t < threads; t++)
            pthread_join(helpers[t], NULL);
        wall[i] = now_ms(CLOCK_MONOTONIC) - wall0;
        cpu[i] = now_ms(CLOCK_PROCESS_CPUTIME_ID) - cpu0;
    }
    int hits = 0;
    for (int i = 0; i < width * height; i++)
        hits += frame[i] != BACKGROUND;
    double wall_ms = median(wall, frames), build_ms = median(build, BUILDS);
    printf("tris=%d %dx%d packet=%d threads=%d native16=%d cover=%.0f%% build_med=%.3f build_min=%.3f "
           "wall_med=%.3f wall_min=%.3f cpu_med=%.3f Mrays/s=%.1f\n",
           face_count, width, height, packet, threads,
           (int)rtcGetDeviceProperty(device, RTC_DEVICE_PROPERTY_NATIVE_RAY16_SUPPORTED),
           100.0 * hits / (width * height), build_ms, build[0], wall_ms, wall[0], median(cpu, frames),
           width * height / wall_ms / 1e3);
    if (argc > 7)
        write_ppm(argv[7]);
    return 0;
}
