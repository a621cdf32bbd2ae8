/* The pieces that a PNG file is made of. */
#ifndef RC_IMAGEIO_PNG_CHUNK_H
#define RC_IMAGEIO_PNG_CHUNK_H

/* In bytes. A chunk's head is its length and its type; its CRC follows the data. */
enum { RC_PNG_SIGNATURE = 8, RC_CHUNK_HEAD = 8, RC_CHUNK_FRAMING = RC_CHUNK_HEAD + 4 };

/* The keyword of a tEXt chunk that holds a comment. */
#define RC_PNG_COMMENT "Comment"
#define RC_PNG_END "\0\0\0\0IEND\xae\x42\x60\x82"

#endif
