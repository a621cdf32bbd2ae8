/* libpng reads what we write, and we read what it writes and refuse what it refuses. */
#include "core/imageio/png/encode.h"
#include "core/imageio/png/inflate.h"
#include "core/imageio/read.h"
#include "tests/support/support.h"

#include <png.h>
#include <zlib.h>

enum { NOISE, FLAT, SLOPE, TILES, LINES, LOPSIDED, LOOKS };

static int channel_at(int pattern, int x, int y, int channel)
{
    switch (pattern) {
    case NOISE:
        return random_int(0, 255);
    case FLAT:
        return 0;
    case SLOPE:
        return (x * x / 200 + y * y / 90) / (channel + 1) + random_int(0, 1);
    case TILES:
        return (int)((unsigned)(x % 24 * 24 + y % 24 + channel * 999) * 2654435761U >> 13) * (x % 24 + 7) >>
               5;
    case LINES:
        return (x + y * y / 50) % 37 && (3 * x - y) % 101 ? 20 + channel : 200 - 50 * channel;
    default: /* for the longest codes */
        return __builtin_clz(random_bits() | 1) * 7;
    }
}

static rc_image painted(int pattern, int width, int height, int channels)
{
    static rc_palette palette = {RC_PALETTE_SIZE};
    for (int i = 0; i < RC_PALETTE_SIZE; i++)
        palette.colors[i] = RC_RGB(i, 255 - i, i / 2);
    rc_image image;
    MUST(rc_image_create(&arena, width, height, channels, &image, &err));
    image.palette = channels == 1 ? &palette : NULL;
    for (int y = 0; y < height; y++)
        for (int at = 0; at < width * channels; at++)
            rc_image_at(&image, 0, y)[at] = channel_at(pattern, at / channels, y, at % channels);
    return image;
}

static rc_bytes ours(const rc_image *image, int threads, rc_cpu cpu)
{
    rc_png_writer writer;
    rc_bytes png;
    MUST(rc_png_writer_init(&arena, image, threads, &writer, &err));
    writer.cpu = cpu;
    MUST(rc_png_writer_encode(&writer, image, &png, &err));
    return png;
}

/* With libpng's own choice of filters if `filters` is 0. */
static rc_bytes theirs(const rc_image *image, int filters, int chunk_size)
{
    char *data;
    size_t size;
    FILE *file = open_memstream(&data, &size);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, image->width, image->height, 8, (int[]){0, 3, 0, 2, 6}[image->channels], 0, 0, 0);
    png_color entries[RC_PALETTE_SIZE];
    for (int i = 0; image->palette && i < RC_PALETTE_SIZE; i++)
        memcpy(&entries[i], &image->palette->colors[i], 3);
    if (image->palette)
        png_set_PLTE(png, info, entries, RC_PALETTE_SIZE);
    if (filters)
        png_set_filter(png, 0, filters);
    png_set_compression_buffer_size(png, chunk_size);
    png_write_info(png, info);
    for (int y = 0; y < image->height; y++)
        png_write_row(png, rc_image_at(image, 0, y));
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    fclose(file);
    MUST(rc_arena_defer(&arena, free, data, &err));
    return (rc_bytes){(uint8_t *)data, size};
}

static void assert_libpng_reads(rc_bytes png, const rc_image *image)
{
    png_image reader = {.version = PNG_IMAGE_VERSION};
    rc_image back = painted(FLAT, image->width, image->height, 3);
    assert_true(png_image_begin_read_from_memory(&reader, png.data, png.size));
    reader.format = PNG_FORMAT_RGB;
    assert_true(png_image_finish_read(&reader, NULL, back.pixels, 0, NULL));
    assert_int_equal(reader.warning_or_error, 0);
    assert_int_equal(count_differences(image, &back, 0), 0);
}

static void our_files_are_right_and_always_the_same(void **state)
{
    static const int SIZES[][2] = {{1, 1}, {2, 9}, {21, 2}, {86, 3}, {1, 700}, {16384, 6}, {517, 520}};
    seed_random(1);
    for (size_t i = 0; i < RC_COUNT(SIZES); i++)
        for (int kind = 0; kind < 2 * LOOKS; kind++) {
            const rc_image image = painted(kind / 2, SIZES[i][0], SIZES[i][1], kind % 2 ? 1 : 3);
            const rc_bytes png = ours(&image, 1, RC_CPU_SCALAR);
            assert_libpng_reads(png, &image);
            for (rc_cpu cpu = RC_CPU_SCALAR; cpu < RC_CPU_COUNT; cpu++) {
                const rc_bytes again = ours(&image, 3, rc_cpu_has(cpu) ? cpu : RC_CPU_AUTO);
                assert_int_equal(again.size, png.size);
                assert_memory_equal(again.data, png.data, png.size);
            }
            release();
        }
}

static rc_status read_bytes(rc_bytes png, rc_image *out)
{
    remove("picture.png");
    FILE *file = fopen("picture.png", "wb");
    fwrite(png.data, 1, png.size, file);
    fclose(file);
    return rc_picture_read(&arena, "picture.png", (rc_raw_layout){0}, out, &err);
}

static void their_files_are_read_with_every_filter(void **state)
{
    static const int FILTERS[] = {PNG_FILTER_NONE, PNG_FILTER_SUB,   PNG_FILTER_UP,
                                  PNG_FILTER_AVG,  PNG_FILTER_PAETH, PNG_ALL_FILTERS};
    seed_random(2);
    for (int kind = 0; kind < 6 * 3 * LOOKS; kind++) {
        const int side = kind % 7 ? random_int(1, 90) : 300;
        const rc_image image = painted(kind / 18, side, side + 1, (int[]){1, 3, 4}[kind / 6 % 3]);
        const rc_bytes png = theirs(&image, FILTERS[kind % 6], kind % 5 ? 8192 : 7);
        rc_image back;
        MUST(read_bytes(png, &back));
        assert_int_equal(count_differences(&image, &back, 0), 0);
#ifdef RC_HAVE_ISAL
        assert_true(rc_png_inflate(&arena, &arena, png, &back));
        assert_memory_equal(image.pixels, back.pixels, rc_image_stride(&image) * image.height);
#endif
        MUST(rc_texture_read(&arena, "picture.png", false, &back, &err));
        assert_int_equal(back.channels, 3);
        for (int y = 0; y < image.height; y++)
            for (int x = 0; x < image.width; x++)
                assert_int_equal(rc_image_color(&back, x, y), rc_image_color(&image, x, y));
        release();
    }
}

static void damage_anywhere_is_refused(void **state)
{
    seed_random(3);
    const rc_image image = painted(SLOPE, 20, 12, 3);
    const rc_bytes png = theirs(&image, 0, 8192);
    uint8_t *data = (uint8_t *)png.data;
    rc_image back;
    MUST(read_bytes(png, &back));
    for (size_t at = 0; at < png.size; at++) {
        assert_int_equal(read_bytes((rc_bytes){data, at}, &back), RC_BAD_INPUT);
        data[at] ^= 4;
        assert_int_equal(read_bytes(png, &back), RC_BAD_INPUT);
        data[at] ^= 4;
    }
#ifdef RC_HAVE_ISAL
    /* Under a CRC that fits, the stream's own checks are left. */
    uint8_t *stream = (uint8_t *)memmem(data, png.size, "IDAT", 4) + 4;
    const uint32_t size = png_get_uint_32(stream - 8);
    for (uint32_t at = 0; at < size; at++) {
        stream[at] ^= 1;
        png_save_uint_32(stream + size, crc32(0, stream - 4, size + 4));
        assert_false(rc_png_inflate(&arena, &arena, png, &back));
        stream[at] ^= 1;
    }
#endif
    release();
}

#ifdef RC_HAVE_ISAL
static void examples_are_little_larger_than_libpng_makes_them(void **state)
{
    static const char *const NAMES[] = {"cube", "gem", "hall", "knot-points", "knot-wire", "maze"};
    for (size_t i = 0; i < RC_COUNT(NAMES); i++) {
        const rc_image image = draw(scene_at(text_of("%s/scenes/%s.json", getenv("ROOT"), NAMES[i])), 0);
        assert_in_range(ours(&image, 1, RC_CPU_AUTO).size, 1, theirs(&image, 0, 8192).size * 3 / 2);
        release();
    }
}

static void so_are_a_few_dots_on_a_wide_ground(void **state)
{
    seed_random(4);
    const rc_image image = painted(FLAT, 1280, 720, 3);
    for (int i = 0; i < 1280 * 720; i++)
        rc_pixel_store(image.pixels + 3 * i, random_int(0, 400) ? RC_RGB(24, 32, 48) : RC_RGB(230, 199, 161),
                       3);
    const rc_bytes png = ours(&image, 1, RC_CPU_AUTO);
    assert_libpng_reads(png, &image);
    assert_in_range(png.size, 1, theirs(&image, 0, 8192).size * 3 / 2);
    release();
}
#endif

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(our_files_are_right_and_always_the_same),
        cmocka_unit_test(their_files_are_read_with_every_filter),
        cmocka_unit_test(damage_anywhere_is_refused),
#ifdef RC_HAVE_ISAL
        cmocka_unit_test(examples_are_little_larger_than_libpng_makes_them),
        cmocka_unit_test(so_are_a_few_dots_on_a_wide_ground),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
