/* Peer benchmark: CPU time and size of one PNG encode to memory. `libpng-default` is libpng's own row
 * writer; `isal-1-up` is the UP filter and ISA-L level 1, framed by png_write_chunk. The result is
 * decoded by libpng and compared with the input.
 *
 * Usage: peer_png FRAME.ppm SAMPLES libpng-default|isal-1-up
 */
#include "timing.h"

#include <isa-l/igzip_lib.h>
#include <png.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef void pixel_writer(png_structp png, size_t stride);

static int width, height;
static uint8_t *rgb, *filtered, *compressed, *output;
static size_t capacity, output_size;

static _Noreturn void fail(const char *message)
{
    fprintf(stderr, "peer_png: %s\n", message);
    exit(1);
}

static void append(png_structp png, png_bytep data, size_t size)
{
    (void)png;
    memcpy(output + output_size, data, size);
    output_size += size;
}

static void no_flush(png_structp png)
{
    (void)png;
}

static size_t filter_rows(const uint8_t *restrict in, uint8_t *restrict out, size_t stride)
{
    for (int y = 0; y < height; y++, in += stride, out += stride) {
        *out++ = y > 0 ? PNG_FILTER_VALUE_UP : PNG_FILTER_VALUE_NONE;
        if (y > 0)
            for (size_t i = 0; i < stride; i++)
                out[i] = in[i] - (in - stride)[i];
        else
            memcpy(out, in, stride);
    }
    return (stride + 1) * height;
}

static size_t isal_compress(size_t size)
{
    static struct isal_zstream stream;
    static uint8_t scratch[ISAL_DEF_LVL1_DEFAULT];
    isal_deflate_stateless_init(&stream);
    stream.level = 1, stream.level_buf = scratch, stream.level_buf_size = sizeof scratch;
    stream.gzip_flag = IGZIP_ZLIB, stream.end_of_stream = 1;
    stream.next_in = filtered, stream.avail_in = size;
    stream.next_out = compressed, stream.avail_out = capacity;
    if (isal_deflate_stateless(&stream) != COMP_OK)
        fail("ISA-L failed");
    return stream.total_out;
}

static void write_with_libpng(png_structp png, size_t stride)
{
    png_set_check_for_invalid_index(png, 0);
    for (int y = 0; y < height; y++)
        png_write_row(png, rgb + y * stride);
    png_write_end(png, NULL);
}

static void write_with_isal(png_structp png, size_t stride)
{
    const size_t size = isal_compress(filter_rows(rgb, filtered, stride));
    png_write_chunk(png, (png_const_bytep) "IDAT", compressed, size);
    png_write_chunk(png, (png_const_bytep) "IEND", NULL, 0);
}

static void encode(pixel_writer *write_pixels)
{
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    output_size = 0;
    png_set_write_fn(png, NULL, append, no_flush);
    png_set_IHDR(png, info, width, height, 8, PNG_COLOR_TYPE_RGB, 0, 0, 0);
    png_write_info(png, info);
    write_pixels(png, (size_t)width * 3);
    png_destroy_write_struct(&png, &info);
}

static void verify(void)
{
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_memory(&image, output, output_size))
        fail(image.message);
    image.format = PNG_FORMAT_RGB;
    if (!png_image_finish_read(&image, NULL, filtered, 0, NULL))
        fail(image.message);
    if (memcmp(filtered, rgb, (size_t)width * height * 3) != 0)
        fail("decoded pixels differ");
}

/* Written to at once, so that the first sample pays for no page faults. */
static uint8_t *allocate_buffer(void)
{
    uint8_t *buffer = malloc(capacity);
    if (!buffer)
        fail("out of memory");
    return memset(buffer, 1, capacity);
}

static void load_frame(const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file || fscanf(file, "P6 %d %d 255%*c", &width, &height) != 2)
        fail("cannot read PPM header");
    const size_t pixels = (size_t)width * height;
    capacity = pixels * 6 + 4096;
    rgb = allocate_buffer(), filtered = allocate_buffer();
    compressed = allocate_buffer(), output = allocate_buffer();
    if (fread(rgb, 3, pixels, file) != pixels)
        fail("short PPM");
    fclose(file);
}

static pixel_writer *find_method(const char *name)
{
    if (strcmp(name, "libpng-default") == 0)
        return write_with_libpng;
    if (strcmp(name, "isal-1-up") == 0)
        return write_with_isal;
    fail("unknown method");
}

int main(int argc, char **argv)
{
    if (argc != 4)
        fail("usage: peer_png FRAME.ppm SAMPLES libpng-default|isal-1-up");
    const int samples = atoi(argv[2]);
    if (samples < 1 || samples > MAX_SAMPLES)
        fail("bad sample count");
    pixel_writer *method = find_method(argv[3]);
    load_frame(argv[1]);

    double ms[MAX_SAMPLES];
    for (int i = 0; i < samples; i++) {
        const double start = cpu_ms();
        encode(method);
        ms[i] = cpu_ms() - start;
    }
    verify();
    const double encode_ms = median(ms, samples);
    printf("%s cpu_med=%.3f cpu_min=%.3f kB=%.1f\n", argv[3], encode_ms, ms[0], (double)output_size / 1e3);
    return 0;
}
