/* A transparent background, judged by the same scene over opaque ones. */
#include "core/imageio/png/encode.h"
#include "core/imageio/read.h"
#include "tests/oracle/oracle.h"
#include "tests/support/furnishings.h"
#include "tests/support/triangles.h"

static const char *const LOOKS[] = {
    "'engine': 'trace'",
    "'engine': 'raster'",
    "'engine': 'raster', 'raster': {'mode': 'wire'}",
    "'trace': {'shadows': true}, 'fog': {'color': '#ffffff', 'end': 9}",
    ("'engine': 'raster', 'raster': {'mode': 'fill+wire'}, 'sprites': [{'texture': 'sprite.png', 'position': "
     "[1, 0, 1], 'size': [2, 3]}]"),
};

static const rc_scene *ball_over(const char *background, int look, int samples)
{
    return scene_of(
        text_of("{%s, 'size': [%d, 37], 'samples': %d, 'background': '%s', 'camera': {'position': [3, 1, 2],"
                "'look_at': [0, 0, 0], %s}, 'objects': [{'file': 'ball.obj'}]}",
                LOOKS[look], samples < 4 ? 275 : 131, samples, background,
                samples % 2 ? "'fov': 100" : "'ortho': 9"));
}

static int write_files(void **state)
{
    write_ball("ball.obj", 5, true);
    write_sprite_texture("sprite.png", 7, 9, 8);
    return 0;
}

static void assert_blends_to(const rc_image *picture, rc_color background, const rc_image *wanted,
                             int tolerance)
{
    for (int y = 0; y < picture->height; y++)
        for (int x = 0; x < picture->width; x++) {
            const uint8_t *pixel = rc_image_at(picture, x, y);
            rc_color blend = 0;
            for (int i = 0; i < 3; i++)
                blend |=
                    (pixel[i] * pixel[3] + rc_color_channel(background, i) * (255u - pixel[3]) + 127) / 255
                    << 8 * i;
            assert_true(colors_agree(blend, rc_image_color(wanted, x, y), tolerance));
            assert_true(pixel[3] || rc_image_color(picture, x, y) == 0);
        }
}

/* A fringe of any colour would show over one of the two. */
static void frames_blend_over_black_and_white_with_no_fringe(void **state)
{
    static const int SAMPLES[] = {1, 2, 3, 8};
    for (int i = 0; i < 16; i++) {
        const int look = i % (int)RC_COUNT(LOOKS), samples = SAMPLES[i % 4];
        const rc_image picture = draw_with_every_isa(ball_over("transparent", look, samples), 0);
        assert_int_equal(picture.channels, 4);
        const rc_image black = draw(ball_over("#000000", look, samples), 0),
                       white = draw(ball_over("#ffffff", look, samples), 0);
        assert_blends_to(&picture, 0, &black, samples > 1);
        assert_blends_to(&picture, RC_WHITE, &white, samples > 1);
        long soft = 0, clear = 0;
        for (int at = 0; at < picture.width * picture.height; at++) {
            soft += picture.pixels[4 * at + 3] % 255 != 0;
            clear += picture.pixels[4 * at + 3] == 0;
        }
        assert_true(samples > 1 ? soft > 20 : soft == 0);
        assert_in_range(clear, 1000, picture.width * picture.height - 100);
        release();
    }
}

static void color_bits_leave_alpha_alone(void **state)
{
    rc_scene scene = *ball_over("transparent", 1, 3);
    const rc_image whole = draw(&scene, 0);
    scene.color_bits = 2;
    const rc_image cut = draw_with_every_isa(&scene, 0);
    for (int y = 0; y < cut.height; y++)
        for (int x = 0; x < cut.width; x++) {
            assert_int_equal(rc_image_color(&cut, x, y), rc_color_quantize(rc_image_color(&whole, x, y), 2));
            assert_int_equal(rc_image_at(&cut, x, y)[3], rc_image_at(&whole, x, y)[3]);
        }
}

static void files_keep_all_four_channels(void **state)
{
    for (int look = 0; look < (int)RC_COUNT(LOOKS); look++) {
        const rc_image picture = draw(ball_over("transparent", look, 2), 0);
        rc_image read;
        MUST(rc_png_save(&picture, "ball.png", &err));
        MUST(rc_png_read(&arena, "ball.png", &read, &err));
        assert_int_equal(read.channels, 4);
        assert_memory_equal(read.pixels, picture.pixels, rc_image_stride(&picture) * (size_t)picture.height);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_blend_over_black_and_white_with_no_fringe),
        cmocka_unit_test(color_bits_leave_alpha_alone),
        cmocka_unit_test(files_keep_all_four_channels),
    };
    return cmocka_run_group_tests(tests, write_files, NULL);
}
