/* Tokens as a Deflate block (RFC 1951) with a code of its own. */
#ifndef RC_IMAGEIO_PNG_HUFFMAN_H
#define RC_IMAGEIO_PNG_HUFFMAN_H

#include "core/imageio/png/runs.h"

#include <stddef.h>

/* The room that the tokens of `size` bytes may need. */
static inline size_t rc_block_capacity(size_t size)
{
    return 2 * size + 1024;
}

/* `distance` is 1, 3 or 4. The block ends on a byte, so that another can follow. Returns its size. */
size_t rc_write_block(const rc_deflate_token *tokens, int count, int distance, bool last, uint8_t *out);

#endif
