/* PNG files hold their pixels, and their bytes depend on nothing else. */
#include "core/imageio/png/apng.h"
#include "core/imageio/png/encode.h"
#include "core/imageio/ppm.h"
#include "core/imageio/read.h"
#include "tests/support/support.h"

#include <string.h>

static uint8_t noise(uint32_t *seed)
{
    *seed = *seed * 1664525 + 1013904223;
    return (uint8_t)(*seed >> 24);
}

static void noise_of_any_size_comes_back(void **state)
{
    (void)state;
    static const int SIZES[][2] = {{1, 1},   {5, 1},     {1, 4},     {6, 1},
                                   {100, 3}, {295, 295}, {16384, 7}, {1, 16384}};
    uint32_t seed = 1;
    for (size_t i = 0; i < sizeof SIZES / sizeof *SIZES; i++) {
        rc_arena arena = {0};
        rc_error err;
        rc_image image, back;
        assert_int_equal(rc_image_create(&arena, SIZES[i][0], SIZES[i][1], 3, &image, &err), RC_OK);
        for (int at = 0; at < 3 * image.width * image.height; at++)
            image.pixels[at] = noise(&seed);
        assert_int_equal(rc_png_save(&image, "noise.png", &err), RC_OK);
        assert_int_equal(rc_png_read(&arena, "noise.png", &back, &err), RC_OK);
        for (int y = 0; y < image.height; y++)
            for (int x = 0; x < image.width; x++)
                assert_int_equal(rc_image_color(&image, x, y), rc_image_color(&back, x, y));
        rc_arena_free(&arena);
    }
}

static void sixteen_bits_come_back_from_every_format(void **state)
{
    static const uint16_t CHANNELS[] = {0x0001, 0x1234, 0xfffe, 0x8000, 0x00ff, 0xff00};
    static const char PPM[] = "P6\n1 2\n65535\n\0\1\x12\x34\xff\xfe\x80\0\0\xff\xff\0";
    rc_image image, back;
    MUST(rc_image_create16(&arena, 1, 2, 3, &image, &err));
    memcpy(image.pixels16, CHANNELS, sizeof CHANNELS);
    rc_image_round_to_8_bits(&image);
    MUST(rc_png_save(&image, "still.png", &err));
    MUST(rc_png_read(&arena, "still.png", &back, &err));
    assert_memory_equal(back.pixels16, CHANNELS, sizeof CHANNELS);
    assert_memory_equal(back.pixels, "\0\x12\xff\x80\1\xfe", 6);

    char written[sizeof PPM] = "";
    FILE *stream = fmemopen(written, sizeof written, "w");
    assert_true(rc_ppm_write(&image, stream));
    fclose(stream);
    assert_memory_equal(written, PPM, sizeof PPM);

    rc_png_writer writer;
    rc_apng *animation;
    rc_frame_reader reader;
    MUST(rc_png_writer_init(&arena, &image, 1, &writer, &err));
    MUST(rc_apng_create(&arena, "moving.apng", 2, 30, &animation, &err));
    for (int frame = 0; frame < 2; frame++, image.pixels16[0]++) {
        rc_bytes png;
        MUST(rc_png_writer_encode(&writer, &image, &png, &err));
        MUST(rc_apng_add(animation, png, &err));
    }
    MUST(rc_apng_finish(animation, &err));
    MUST(rc_frame_reader_open(&arena, "moving.apng", (rc_raw_layout){0}, &reader, &err));
    for (int frame = 0; frame < 2; frame++) {
        MUST(rc_frame_reader_get(&reader, frame, &arena, &back, &err));
        assert_int_equal(back.pixels16[0], CHANNELS[0] + frame);
        assert_memory_equal(back.pixels16 + 1, CHANNELS + 1, sizeof CHANNELS - sizeof *CHANNELS);
    }
    release();
}

/* Each writer is made 64 KiB past the last, in a picture whose first bytes come again soon. */
static void bytes_do_not_depend_on_addresses(void **state)
{
    (void)state;
    rc_arena spacers = {0};
    rc_error err;
    rc_image image;
    assert_int_equal(rc_image_create(&spacers, 300, 1, 3, &image, &err), RC_OK);
    for (int at = 0; at < 3 * image.width; at++)
        image.pixels[at] = (uint8_t)(7 * (at < 50 ? at : at % 50 + 1) + 1);
    rc_checksum first = {0};
    for (int i = 0; i < 8000; i++) {
        rc_arena arena = {0};
        rc_png_writer writer;
        rc_bytes png;
        rc_checksum checksum = {0};
        assert_non_null(rc_arena_resize(&spacers, NULL, 64 << 10, 1));
        assert_int_equal(rc_png_writer_init(&arena, &image, 1, &writer, &err), RC_OK);
        assert_int_equal(rc_png_writer_encode(&writer, &image, &png, &err), RC_OK);
        rc_checksum_add(i ? &checksum : &first, png.data, png.size);
        if (i)
            assert_memory_equal(&first, &checksum, sizeof first);
        rc_arena_free(&arena);
    }
    rc_arena_free(&spacers);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(noise_of_any_size_comes_back),
        cmocka_unit_test(sixteen_bits_come_back_from_every_format),
        cmocka_unit_test(bytes_do_not_depend_on_addresses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
