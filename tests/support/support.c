#include "tests/support/support.h"

#include "core/compare/rgba.h"
#include "core/scene/scene_reader.h"

rc_arena arena;
rc_error err;

void release(void)
{
    rc_arena_free(&arena);
}

void give_up(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    fail();
    abort();
}

const char *text_of(const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    assert_true(length >= 0);
    MUST(rc_arena_defer(&arena, free, text, &err));
    return text;
}

void write_text(const char *path, const char *text)
{
    FILE *file = fopen(path, "wb");
    if (!file)
        give_up("cannot write %s", path);
    for (; *text; text++)
        fputc(*text == '\'' ? '"' : *text, file);
    assert_int_equal(fclose(file), 0);
}

const rc_scene *scene_at(const char *path)
{
    rc_scene *scene = rc_arena_alloc(&arena, 1, sizeof *scene);
    MUST(rc_scene_load(&arena, path, &(rc_scene_overrides){0}, scene, &err));
    return scene;
}

const rc_scene *scene_of(const char *text)
{
    write_text("scene.json", text);
    return scene_at("scene.json");
}

rc_pose pose_at(const rc_scene *scene, int frame)
{
    return rc_playback_seek(&(rc_playback){.camera = &scene->camera}, frame);
}

rc_frame_state state_at(const rc_scene *scene, int frame)
{
    return rc_playback_state(&(rc_playback){.camera = &scene->camera}, frame);
}

rc_image draw(const rc_scene *scene, int frame)
{
    rc_world world;
    rc_renderer renderer;
    const rc_frame_state state = state_at(scene, frame);
    MUST(rc_world_create(&arena, scene, &world, &err));
    MUST(rc_renderer_init(&arena, &world, 1, &renderer, &err));
    MUST(rc_renderer_draw(&renderer, &state, &err));
    return renderer.image;
}

rc_image draw_with_every_isa(const rc_scene *scene, int frame)
{
    rc_scene copy = *scene;
    copy.cpu = RC_CPU_SCALAR;
    const rc_image reference = draw(&copy, frame);
    while (++copy.cpu < RC_CPU_COUNT) {
        if (!rc_cpu_has(copy.cpu))
            continue;
        const rc_image picture = draw(&copy, frame);
        const long differences = count_differences(&reference, &picture, 0);
        if (differences)
            give_up("%ld pixels differ at %s", differences, rc_cpu_names[copy.cpu]);
    }
    return reference;
}

bool colors_agree(rc_color a, rc_color b, int tolerance)
{
    for (int channel = 0; channel < 3; channel++)
        if (abs((int)rc_color_channel(a, channel) - (int)rc_color_channel(b, channel)) > tolerance)
            return false;
    return true;
}

long count_differences(const rc_image *a, const rc_image *b, int tolerance)
{
    assert_int_equal(a->width, b->width);
    assert_int_equal(a->height, b->height);
    long count = 0;
    for (int y = 0; y < a->height; y++)
        for (int x = 0; x < a->width; x++)
            count += rc_rgba_differ(rc_rgba_at(a, x, y), rc_rgba_at(b, x, y), tolerance);
    return count;
}

long count_pixels_of(const rc_image *picture, rc_color color)
{
    long count = 0;
    for (int i = 0; i < picture->width * picture->height; i++)
        count += rc_image_color(picture, i % picture->width, i / picture->width) == color;
    return count;
}

static uint64_t random_state;

void seed_random(uint64_t seed)
{
    random_state = seed * 0x9e3779b97f4a7c15u + 1;
    random_bits();
}

uint32_t random_bits(void)
{
    random_state = random_state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)((random_state ^ random_state >> 22) >> 30);
}

uint32_t random_magnitude(void)
{
    const uint32_t bits = random_bits();
    return bits >> random_int(0, 31);
}

int random_int(int low, int high)
{
    return low + (int)((uint64_t)random_bits() * (uint64_t)(high - low + 1) >> 32);
}

double random_real(double low, double high)
{
    return low + (high - low) * random_bits() / 4294967296.0;
}
