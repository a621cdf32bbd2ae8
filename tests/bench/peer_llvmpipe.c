/* Peer benchmark: Mesa llvmpipe through OSMesa, ms/frame including clear and glFinish.
 *   OBJ file: indexed mesh, depth test, back-face culling, per-pixel Blinn-Phong,
 *             with the camera of peer_embree.c.
 *   "grid":   the level of peer_dda.c as nearest-sampled textured quads (exposed
 *             wall faces only, one draw call); a sample is the mean of 16 headings.
 * With SAMPLES 0 it draws one frame and exits, for timing start-up from outside.
 *
 * Usage: LP_NUM_THREADS=0 peer_llvmpipe MESH.obj|grid WIDTH HEIGHT SAMPLES [OUT.ppm]
 *        The OBJ has "v x y z" and "f a b c" lines and fits [-1,1]^3.
 */
#define GL_GLEXT_PROTOTYPES
#include <GL/osmesa.h>

#include <GL/glext.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "timing.h"

enum { MAP = 64, TEX = 64, TEXTURES = 4, HEADINGS = 16, MAX_ITEMS = 1 << 20 };

/* "extra" is the normal for a mesh, and (u, v) for the grid. */
static struct Vertex {
    float position[3], extra[3];
} vertices[MAX_ITEMS];
static unsigned faces[MAX_ITEMS][3];
static int vertex_count, face_count, width, height;
static uint32_t *frame;

static const char VERTEX_SHADER[] = "varying vec3 eye, extra;\n"
                                    "void main() { eye = (gl_ModelViewMatrix * gl_Vertex).xyz; extra = "
                                    "gl_Normal; gl_Position = ftransform(); }\n";
static const char PHONG_SHADER[] =
    "varying vec3 eye, extra;\n"
    "void main() {\n"
    "  vec3 n = normalize(extra), l = normalize(vec3(2.0, 2.5, 0.5) - eye), h = normalize(l - "
    "normalize(eye));\n"
    "  float diffuse = max(dot(n, l), 0.0), specular = pow(max(dot(n, h), 0.0), 32.0);\n"
    "  gl_FragColor = vec4(vec3(0.9, 0.78, 0.63) * (0.15 + 0.75 * diffuse) + 0.4 * specular, 1.0);\n"
    "}\n";

static double now_ms(clockid_t clock)
{
    struct timespec t;
    clock_gettime(clock, &t);
    return t.tv_sec * 1e3 + t.tv_nsec / 1e6;
}

static void attach_shader(GLuint program, GLenum kind, const char *source)
{
    GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

static void set_projection(double tan_x, double tan_y, double near, double far)
{
    glMatrixMode(GL_PROJECTION);
    glFrustum(-tan_x * near, tan_x * near, -tan_y * near, tan_y * near, near, far);
    glMatrixMode(GL_MODELVIEW);
}

static void upload_geometry(void)
{
    GLuint buffers[2];
    glGenBuffers(2, buffers);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, vertex_count * sizeof vertices[0], vertices, GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, face_count * sizeof faces[0], faces, GL_STATIC_DRAW);
    glEnableClientState(GL_VERTEX_ARRAY);
    glVertexPointer(3, GL_FLOAT, sizeof vertices[0], NULL);
}

static void accumulate_normal(const unsigned *f)
{
    const float *a = vertices[f[0]].position, *b = vertices[f[1]].position, *c = vertices[f[2]].position;
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        float cross = (b[j] - a[j]) * (c[k] - a[k]) - (b[k] - a[k]) * (c[j] - a[j]);
        for (int corner = 0; corner < 3; corner++)
            vertices[f[corner]].extra[i] += cross;
    }
}

static void set_up_mesh(const char *path)
{
    FILE *file = fopen(path, "r");
    if (!file)
        perror(path), exit(1);
    char line[256];
    while (fgets(line, sizeof line, file) && vertex_count < MAX_ITEMS && face_count < MAX_ITEMS) {
        float *v = vertices[vertex_count].position;
        unsigned *f = faces[face_count];
        if (sscanf(line, "v %f %f %f", v, v + 1, v + 2) == 3)
            vertex_count++;
        else if (sscanf(line, "f %u %u %u", f, f + 1, f + 2) == 3)
            f[0]--, f[1]--, f[2]--, face_count++;
    }
    fclose(file);
    for (int i = 0; i < face_count; i++)
        accumulate_normal(faces[i]);
    for (int i = 0; i < vertex_count; i++) {
        float *n = vertices[i].extra, length = sqrtf(n[0] * n[0] + n[1] * n[1] + n[2] * n[2]) + 1e-30f;
        for (int k = 0; k < 3; k++)
            n[k] /= length;
    }
    upload_geometry();
    glEnableClientState(GL_NORMAL_ARRAY);
    glNormalPointer(GL_FLOAT, sizeof vertices[0], (void *)12);

    GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER, VERTEX_SHADER);
    attach_shader(program, GL_FRAGMENT_SHADER, PHONG_SHADER);
    glLinkProgram(program);
    glUseProgram(program);
    set_projection(.35 * width / height, .35, .5, 10);
    glTranslatef(0, 0, -2.4f);
    glClearColor(24 / 255.f, 32 / 255.f, 48 / 255.f, 1);
}

static void draw_mesh(void)
{
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glDrawElements(GL_TRIANGLES, face_count * 3, GL_UNSIGNED_INT, NULL);
    glFinish();
}

static int cell_at(int x, int y)
{
    int border = x <= 0 || y <= 0 || x >= MAP - 1 || y >= MAP - 1;
    int wall = (x % 8 == 0 && y % 8 != 4) || (y % 8 == 0 && x % 8 != 4);
    int pillar = x % 8 == 2 && y % 8 == 2;
    return border || wall || pillar ? 1 + (x / 3 + y / 5) % TEXTURES : 0;
}

static uint32_t brick_texel(int kind, int u, int v)
{
    static const int tint[TEXTURES][3] = {{14, 6, 4}, {6, 8, 14}, {7, 13, 6}, {13, 12, 9}};
    uint32_t hash = (uint32_t)(kind * 4096 + v * TEX + u) * 2654435761u;
    hash = (hash ^ hash >> 15) * 2246822519u;
    int mortar = v % 16 == 0 || (u + v / 16 * 16) % 32 == 0;
    int level = (mortar ? 2 : 10) + (hash >> 29);
    return level * tint[kind][0] | level * tint[kind][1] << 8 | level * tint[kind][2] << 16;
}

/* The atlas holds each texture twice: lit, then at half brightness. */
static void add_wall(int kind, int dark, float x0, float z0, float x1, float z1)
{
    float u0 = (kind * 2 + dark) / (2.f * TEXTURES), u1 = u0 + 1 / (2.f * TEXTURES);
    struct Vertex *v = &vertices[vertex_count];
    v[0] = (struct Vertex){{x0, 0, z0}, {u0, 1}};
    v[1] = (struct Vertex){{x1, 0, z1}, {u1, 1}};
    v[2] = (struct Vertex){{x1, 1, z1}, {u1, 0}};
    v[3] = (struct Vertex){{x0, 1, z0}, {u0, 0}};
    vertex_count += 4;
}

static void set_up_grid(void)
{
    for (int z = 0; z < MAP; z++)
        for (int x = 0; x < MAP; x++) {
            int kind = cell_at(x, z) - 1;
            if (kind < 0)
                continue;
            if (!cell_at(x, z + 1))
                add_wall(kind, 1, x, z + 1, x + 1, z + 1);
            if (!cell_at(x, z - 1))
                add_wall(kind, 1, x + 1, z, x, z);
            if (!cell_at(x + 1, z))
                add_wall(kind, 0, x + 1, z + 1, x + 1, z);
            if (!cell_at(x - 1, z))
                add_wall(kind, 0, x, z, x, z + 1);
        }
    upload_geometry();
    glEnableClientState(GL_TEXTURE_COORD_ARRAY);
    glTexCoordPointer(2, GL_FLOAT, sizeof vertices[0], (void *)12);

    static uint32_t atlas[TEX][2 * TEXTURES * TEX];
    for (int v = 0; v < TEX; v++)
        for (int u = 0; u < 2 * TEXTURES * TEX; u++) {
            uint32_t rgb = brick_texel(u / (2 * TEX), u % TEX, v);
            atlas[v][u] = u / TEX % 2 ? rgb >> 1 & 0x7f7f7f : rgb;
        }
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 2 * TEXTURES * TEX, TEX, 0, GL_RGBA, GL_UNSIGNED_BYTE, atlas);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_REPLACE);
    glEnable(GL_TEXTURE_2D);
    set_projection(.66, .66 * height / width, .1, 100);
}

static void draw_grid(int heading)
{
    glClearColor(.22f, .22f, .22f, 1); /* One colour stands for both floor and ceiling. */
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glLoadIdentity();
    glRotated(90 + .1 * 180 / M_PI + heading * 360.0 / HEADINGS, 0, 1, 0);
    glTranslated(-28.4, -.5, -27.3);
    glDrawArrays(GL_QUADS, 0, vertex_count);
    glFinish();
}

static void write_ppm(const char *path)
{
    FILE *file = fopen(path, "wb");
    if (!file)
        perror(path), exit(1);
    fprintf(file, "P6\n%d %d\n255\n", width, height);
    for (int y = height - 1; y >= 0; y--)
        for (int x = 0; x < width; x++)
            fwrite(&frame[y * width + x], 1, 3, file);
    fclose(file);
}

int main(int argc, char **argv)
{
    if (argc < 5)
        return fputs("usage: peer_llvmpipe MESH.obj|grid W H SAMPLES [OUT.ppm]\n", stderr), 2;
    width = atoi(argv[2]), height = atoi(argv[3]);
    int grid = !strcmp(argv[1], "grid"), samples = atoi(argv[4]), per_sample = grid ? HEADINGS : 1;
    if (width < 1 || height < 1 || samples < 0 || samples > MAX_SAMPLES)
        return fputs("bad argument\n", stderr), 2;
    frame = calloc((size_t)width * height, sizeof *frame);
    OSMesaContext context = OSMesaCreateContextExt(OSMESA_RGBA, 24, 0, 0, NULL);
    if (!context || !OSMesaMakeCurrent(context, frame, GL_UNSIGNED_BYTE, width, height))
        return fputs("no OSMesa context\n", stderr), 1;
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    if (grid)
        set_up_grid(), draw_grid(9);
    else
        set_up_mesh(argv[1]), draw_mesh();
    if (glGetError())
        return fputs("OpenGL error\n", stderr), 1;
    if (argc > 5)
        write_ppm(argv[5]);
    if (!samples)
        return 0;

    double wall[MAX_SAMPLES], cpu[MAX_SAMPLES];
    for (int s = 0; s < samples; s++) {
        double wall0 = now_ms(CLOCK_MONOTONIC), cpu0 = now_ms(CLOCK_PROCESS_CPUTIME_ID);
        for (int i = 0; i < per_sample; i++)
            grid ? draw_grid(i) : draw_mesh();
        wall[s] = (now_ms(CLOCK_MONOTONIC) - wall0) / per_sample;
        cpu[s] = (now_ms(CLOCK_PROCESS_CPUTIME_ID) - cpu0) / per_sample;
    }
    double wall_ms = median(wall, samples);
    printf("%s %dx%d primitives=%d wall_med=%.3f wall_min=%.3f cpu_med=%.3f\n", glGetString(GL_RENDERER),
           width, height, grid ? vertex_count / 4 : face_count, wall_ms, wall[0], median(cpu, samples));
    return 0;
}
