#include "core/imageio/png/stamp.h"

#include "core/image/image.h"
#include "core/imageio/png/chunk.h"

#include <inttypes.h>
#include <png.h>
#include <string.h>
#include <sys/stat.h>
#include <zlib.h>

enum {
    HEADER_LIMIT = 1024, /* IHDR, a full palette and the stamp fit */
    SEAL_SIZE = RC_CHUNK_FRAMING + sizeof(rc_checksum),
    TAIL_SIZE = SEAL_SIZE + RC_CHUNK_FRAMING,
    MAX_FILE_SIZE = 4 * RC_MAX_IMAGE_PIXELS,
};

rc_png_stamp rc_png_stamp_of(rc_checksum inputs)
{
    rc_png_stamp stamp = {RC_STAMP_KEYWORD};
    sprintf(stamp.text + sizeof RC_STAMP_KEYWORD, "%016" PRIx64 "%016" PRIx64, inputs.high, inputs.low);
    return stamp;
}

rc_checksum rc_seal_of(rc_bytes before)
{
    rc_checksum seal = {0};
    rc_checksum_add(&seal, before.data, before.size);
    return seal;
}

static bool is_sealed(rc_bytes file)
{
    if (file.size < TAIL_SIZE)
        return false;
    const uint8_t *tail = file.data + file.size - TAIL_SIZE;
    const rc_checksum seal = rc_seal_of((rc_bytes){file.data, file.size - TAIL_SIZE});
    return png_get_uint_32(tail) == sizeof seal && memcmp(tail + 4, RC_SEAL_CHUNK, 4) == 0 &&
           memcmp(tail + RC_CHUNK_HEAD, &seal, sizeof seal) == 0 &&
           png_get_uint_32(tail + SEAL_SIZE - 4) == crc32(0, tail + 4, 4 + sizeof seal) &&
           memcmp(tail + SEAL_SIZE, RC_PNG_END, RC_CHUNK_FRAMING) == 0;
}

static bool header_has(const char *path, const char *text, size_t size)
{
    struct stat info; /* Opening a pipe would wait for ever. */
    FILE *file = stat(path, &info) == 0 && S_ISREG(info.st_mode) ? fopen(path, "rbe") : NULL;
    if (!file)
        return false;
    char header[HEADER_LIMIT];
    const size_t got = fread(header, 1, sizeof header, file);
    fclose(file);
    return memmem(header, got, text, size) != NULL;
}

bool rc_png_is_stamped(const char *path)
{
    return header_has(path, "tEXt" RC_STAMP_KEYWORD, sizeof "tEXt" RC_STAMP_KEYWORD);
}

bool rc_png_has_comment(const char *path, const char *comment)
{
    char chunk[HEADER_LIMIT];
    const int size = snprintf(chunk, sizeof chunk, "tEXt" RC_PNG_COMMENT "%c%s", 0, comment);
    return size < HEADER_LIMIT && header_has(path, chunk, (size_t)size);
}

bool rc_png_is_current(const char *path, rc_checksum inputs)
{
    const rc_png_stamp stamp = rc_png_stamp_of(inputs);
    rc_arena arena = {0};
    rc_bytes file;
    rc_error ignored;
    const bool current = header_has(path, stamp.text, sizeof stamp.text - 1) &&
                         rc_file_read(&arena, path, MAX_FILE_SIZE, &file, &ignored) == RC_OK &&
                         is_sealed(file);
    rc_arena_free(&arena);
    return current;
}
