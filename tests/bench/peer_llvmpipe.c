/* Peer benchmark: Mesa's llvmpipe through OSMesa, with a depth buffer and back-face culling.
 *   A mesh is drawn with smooth normals and Blinn-Phong at each pixel, as scenes/bunny-raster.json's frame 0.
 *   A level of level.h is its exposed wall mesh.faces as nearest-sampled quads, in one draw call, and then
 * any textured floor and ceiling. A sample is the mean of 16 headings.
 *
 * Usage: LP_NUM_THREADS=0 peer_llvmpipe MESH.obj|grid|noise WIDTH HEIGHT SAMPLES [OUT.ppm]
 */
#define GL_GLEXT_PROTOTYPES
#include <GL/osmesa.h>

#include <GL/glext.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "files.h"
#include "level.h"
#include "timing.h"

/* "extra" is the normal for a mesh, and (u, v) for the grid. */
static struct Vertex {
    float position[3], extra[3];
} vertices[MAX_ITEMS];
static plain_mesh mesh;
static int vertex_count, width, height;
static bool noise;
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
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, mesh.face_count * sizeof mesh.faces[0], mesh.faces, GL_STATIC_DRAW);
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
    read_mesh(path, &mesh);
    for (; vertex_count < mesh.position_count; vertex_count++)
        memcpy(vertices[vertex_count].position, mesh.positions[vertex_count], sizeof mesh.positions[0]);
    for (int i = 0; i < mesh.face_count; i++)
        accumulate_normal(mesh.faces[i]);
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
    set_projection(.35 * 16 / 9, .35 * 16 / 9 * height / width, .5, 10);
    glTranslatef(0, 0, -2.4f);
    glClearColor(24 / 255.f, 32 / 255.f, 48 / 255.f, 1);
}

static void draw_mesh(void)
{
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glDrawElements(GL_TRIANGLES, mesh.face_count * 3, GL_UNSIGNED_INT, NULL);
    glFinish();
}

enum { ATLAS = 1 };

/* The atlas holds each texture twice: lit, then at half brightness. */
static void add_wall(int kind, int dark, float x0, float z0, float x1, float z1)
{
    float u0 = (kind * 2 + dark) / (2.f * WALL_KINDS), u1 = u0 + 1 / (2.f * WALL_KINDS);
    struct Vertex *v = &vertices[vertex_count];
    v[0] = (struct Vertex){{x0, 0, z0}, {u0, 1}};
    v[1] = (struct Vertex){{x1, 0, z1}, {u1, 1}};
    v[2] = (struct Vertex){{x1, 1, z1}, {u1, 0}};
    v[3] = (struct Vertex){{x0, 1, z0}, {u0, 0}};
    vertex_count += 4;
}

static void add_plane(float y, float z0, float z1)
{
    const float corners[4][2] = {{0, z0}, {0, z1}, {MAP, z1}, {MAP, z0}};
    for (int i = 0; i < 4; i++)
        vertices[vertex_count++] =
            (struct Vertex){{corners[i][0], y, corners[i][1]}, {corners[i][0], corners[i][1]}};
}

static void upload_texture(GLuint name, int first_kind, int across)
{
    static uint32_t texels[NOISE_SIZE * NOISE_SIZE * 2 * WALL_KINDS];
    const int size = noise ? NOISE_SIZE : BRICK_SIZE;
    for (int v = 0; v < size; v++)
        for (int u = 0; u < across * size; u++) {
            uint32_t rgb = texel_at(noise, first_kind + u / (2 * size), u % size, v);
            texels[v * across * size + u] = u / size % 2 ? rgb >> 1 & 0x7f7f7f : rgb;
        }
    glBindTexture(GL_TEXTURE_2D, name);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, across * size, size, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

static void set_up_grid(void)
{
    for (int z = 0; z < MAP; z++)
        for (int x = 0; x < MAP; x++) {
            int kind = cell_at(noise, x, z) - 1;
            if (kind < 0)
                continue;
            if (!cell_at(noise, x, z + 1))
                add_wall(kind, 1, x, z + 1, x + 1, z + 1);
            if (!cell_at(noise, x, z - 1))
                add_wall(kind, 1, x + 1, z, x, z);
            if (!cell_at(noise, x + 1, z))
                add_wall(kind, 0, x + 1, z + 1, x + 1, z);
            if (!cell_at(noise, x - 1, z))
                add_wall(kind, 0, x, z, x, z + 1);
        }
    add_plane(0, 0, MAP);
    add_plane(1, MAP, 0);
    upload_geometry();
    glEnableClientState(GL_TEXTURE_COORD_ARRAY);
    glTexCoordPointer(2, GL_FLOAT, sizeof vertices[0], (void *)12);

    for (int kind = FLOOR_KIND; noise && kind < KINDS; kind++)
        upload_texture(kind, kind, 1);
    upload_texture(ATLAS, 0, 2 * WALL_KINDS);
    glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_REPLACE);
    glEnable(GL_TEXTURE_2D);
    set_projection(TAN_HALF_FOV, TAN_HALF_FOV * height / width, .1, 100);
}

static void draw_grid(int heading)
{
    glClearColor(.22f, .22f, .22f, 1); /* One colour stands for both floor and ceiling. */
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glLoadIdentity();
    glRotated(90 + FIRST_HEADING * 180 / M_PI + heading * 360.0 / HEADINGS, 0, 1, 0);
    glTranslated(-EYE_X, -.5, -EYE_Z);
    const int wall_vertices = vertex_count - 8;
    glBindTexture(GL_TEXTURE_2D, ATLAS);
    glDrawArrays(GL_QUADS, 0, wall_vertices);
    for (int kind = FLOOR_KIND; noise && kind < KINDS; kind++) {
        glBindTexture(GL_TEXTURE_2D, kind);
        glDrawArrays(GL_QUADS, wall_vertices + 4 * (kind - FLOOR_KIND), 4);
    }
    glFinish();
}

int main(int argc, char **argv)
{
    if (argc < 5)
        return fputs("usage: peer_llvmpipe MESH.obj|grid|noise W H SAMPLES [OUT.ppm]\n", stderr), 2;
    width = atoi(argv[2]), height = atoi(argv[3]);
    noise = !strcmp(argv[1], "noise");
    int grid = noise || !strcmp(argv[1], "grid"), samples = atoi(argv[4]), per_sample = grid ? HEADINGS : 1;
    if (width < 1 || height < 1 || samples < 1 || samples > MAX_SAMPLES)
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
        write_ppm(argv[5], frame + (height - 1) * width, width, height, -width);

    double ms[MAX_SAMPLES];
    for (int s = 0; s < samples; s++) {
        const double start = cpu_ms();
        for (int i = 0; i < per_sample; i++)
            grid ? draw_grid(i) : draw_mesh();
        ms[s] = (cpu_ms() - start) / per_sample;
    }
    printf("%s %dx%d cpu_med=%.4f\n", glGetString(GL_RENDERER), width, height, median(ms, samples));
    return 0;
}
