/* The pieces that a PNG file is made of. */
#ifndef RC_IMAGEIO_PNG_CHUNK_H
#define RC_IMAGEIO_PNG_CHUNK_H

#include <png.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* In bytes. A chunk's head is its length and its type; its CRC follows the data. */
enum {
    RC_PNG_SIGNATURE = 8,
    RC_CHUNK_HEAD = 8,
    RC_CHUNK_CRC = 4,
    RC_CHUNK_FRAMING = RC_CHUNK_HEAD + RC_CHUNK_CRC,
    RC_IHDR_SIZE = 13
};

/* The keyword of a tEXt chunk that holds a comment. */
#define RC_PNG_COMMENT "Comment"
#define RC_PNG_END "\0\0\0\0IEND\xae\x42\x60\x82"

static inline bool rc_chunk_is(const uint8_t *chunk, const char *type)
{
    return memcmp(chunk + 4, type, 4) == 0;
}

/* Whether a decoder that does not know its type may skip it. */
static inline bool rc_chunk_is_ancillary(const uint8_t *chunk)
{
    return chunk[4] >= 'a' && chunk[4] <= 'z';
}

/* Of its data. */
static inline uint32_t rc_chunk_length(const uint8_t *chunk)
{
    return png_get_uint_32(chunk);
}

/* With its framing. */
static inline size_t rc_chunk_size(const uint8_t *chunk)
{
    return (size_t)rc_chunk_length(chunk) + RC_CHUNK_FRAMING;
}

#endif
