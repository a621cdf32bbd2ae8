/* Converts between text PPM and PNG or APNG, with zlib and libpng alone.
 *   convert encode LEVEL <TEXT >PNG   several pictures make an APNG; LEVEL is zlib's
 *   convert decode <PNG >TEXT         every frame; status 1 if the file is damaged
 * It knows only what it writes itself: small RGB pictures of 8 or 16 bits, whose frames are stored whole. */
#include <png.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { MOST_BYTES = 1 << 16, MOST_FRAMES = 8, SIGNATURE_SIZE = 8, HEADER_SIZE = 13, CHUNK_OVERHEAD = 12 };

static void require(int condition)
{
    if (!condition)
        exit(1);
}

static void write_chunk(FILE *file, const char *type, const uint8_t *data, size_t size)
{
    uint8_t length[4], check[4];
    png_save_uint_32(length, size);
    png_save_uint_32(check, crc32(crc32(0, (const uint8_t *)type, 4), data, size));
    fwrite(length, 1, 4, file);
    fwrite(type, 1, 4, file);
    fwrite(data, 1, size, file);
    fwrite(check, 1, 4, file);
}

static void write_start(FILE *file, const uint8_t *header)
{
    fputs("\x89PNG\r\n\x1a\n", file);
    write_chunk(file, "IHDR", header, HEADER_SIZE);
}

static void write_end(FILE *file)
{
    write_chunk(file, "IEND", (const uint8_t *)"", 0);
}

static unsigned read_number(void)
{
    char word[16];
    require(scanf("%15s", word) == 1);
    return strtoul(word, NULL, 10);
}

/* Reads a text PPM, after its "P3", as unfiltered PNG rows. Returns their size. */
static size_t read_rows(uint8_t *header, uint8_t *rows)
{
    unsigned width = read_number(), height = read_number(), depth = read_number() > 255 ? 16 : 8;
    size_t size = 0;
    require(height * (1 + 6 * width) < MOST_BYTES / 2);
    png_save_uint_32(header, width);
    png_save_uint_32(header + 4, height);
    header[8] = depth;
    header[9] = PNG_COLOR_TYPE_RGB;
    for (unsigned y = 0; y < height; y++) {
        rows[size++] = PNG_FILTER_VALUE_NONE;
        for (unsigned i = 0; i < 3 * width; i++) {
            unsigned value = read_number();
            if (depth == 16)
                rows[size++] = value >> 8;
            rows[size++] = value;
        }
    }
    return size;
}

static void encode(int level)
{
    static uint8_t rows[MOST_FRAMES][MOST_BYTES], data[MOST_BYTES];
    uint8_t header[HEADER_SIZE] = {0}, animation[8] = {0}, control[26] = {[21] = 1, [23] = 30};
    unsigned frames = 0, sequence = 0;
    size_t size = 0;
    for (char magic[3]; frames < MOST_FRAMES && scanf("%2s", magic) == 1; frames++)
        size = read_rows(header, rows[frames]);
    write_start(stdout, header);
    png_save_uint_32(animation, frames);
    memcpy(control + 4, header, 8);
    if (frames > 1)
        write_chunk(stdout, "acTL", animation, sizeof animation);
    for (unsigned frame = 0; frame < frames; frame++) {
        uLongf packed = sizeof data - 4;
        require(compress2(data + 4, &packed, rows[frame], size, level) == Z_OK);
        png_save_uint_32(control, sequence++);
        if (frames > 1)
            write_chunk(stdout, "fcTL", control, sizeof control);
        if (frame == 0) {
            write_chunk(stdout, "IDAT", data + 4, packed);
        } else {
            png_save_uint_32(data, sequence++);
            write_chunk(stdout, "fdAT", data, packed + 4);
        }
    }
    write_end(stdout);
}

/* libpng knows no APNG, so it gets each frame as a file of its own. */
static void print_frame(const uint8_t *header, const uint8_t *data, size_t size)
{
    FILE *file = tmpfile();
    require(file != NULL);
    write_start(file, header);
    write_chunk(file, "IDAT", data, size);
    write_end(file);
    rewind(file);

    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    if (setjmp(png_jmpbuf(png)))
        exit(1);
    png_init_io(png, file);
    png_read_png(png, info, PNG_TRANSFORM_IDENTITY, NULL);
    unsigned width = png_get_image_width(png, info), height = png_get_image_height(png, info);
    int is_deep = png_get_bit_depth(png, info) == 16;
    printf("P3 %u %u %u\n", width, height, is_deep ? 65535 : 255);
    for (unsigned y = 0; y < height; y++) {
        const uint8_t *row = png_get_rows(png, info)[y];
        for (size_t i = 0; i < 3 * width; i++)
            printf("%u%c", is_deep ? row[2 * i] << 8 | row[2 * i + 1] : row[i], i % 3 == 2 ? '\n' : ' ');
    }
    png_destroy_read_struct(&png, &info, NULL);
    fclose(file);
}

static void decode(void)
{
    static uint8_t file[MOST_BYTES];
    size_t size = fread(file, 1, sizeof file, stdin);
    const uint8_t *header = file + SIGNATURE_SIZE + 8;
    require(png_sig_cmp(file, 0, SIGNATURE_SIZE) == 0);
    for (size_t at = SIGNATURE_SIZE;;) {
        require(at + CHUNK_OVERHEAD <= size);
        size_t length = png_get_uint_32(file + at);
        const uint8_t *type = file + at + 4, *data = type + 4;
        at += length + CHUNK_OVERHEAD;
        require(at <= size && crc32(0, type, length + 4) == png_get_uint_32(data + length));
        if (memcmp(type, "IDAT", 4) == 0)
            print_frame(header, data, length);
        else if (memcmp(type, "fdAT", 4) == 0)
            print_frame(header, data + 4, length - 4);
        else if (memcmp(type, "IEND", 4) == 0)
            return;
    }
}

int main(int count, char **words)
{
    if (count == 3 && strcmp(words[1], "encode") == 0)
        encode((int)strtol(words[2], NULL, 10));
    else if (count == 2 && strcmp(words[1], "decode") == 0)
        decode();
    else
        return 2;
    return 0;
}
