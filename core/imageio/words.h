/* The words of a text file, without its white space and its comments, which may be Verilog's or start with #.
 */
#ifndef RC_IMAGEIO_WORDS_H
#define RC_IMAGEIO_WORDS_H

#include "core/base/error.h"

#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>

enum { RC_MAX_WORD_LENGTH = 64 };

/* Starts as {stream, line}. */
typedef struct rc_word_reader {
    FILE *stream;
    int64_t line; /* counted from 1 */
    int length;   /* of the latest word; 0 at the end of the file */
    char word[RC_MAX_WORD_LENGTH + 1];
} rc_word_reader;

/* Goes to the start of the file, or past its UTF-8 byte order mark. */
void rc_skip_byte_order_mark(FILE *stream);
/* Leaves the stream just after the word. */
rc_status rc_read_word(rc_word_reader *reader, rc_error *err);

/* Verilog prints X and Z in either case, and VHDL has U too. */
static inline bool rc_is_unknown_digit(char c)
{
    return (c | 32) == 'x' || (c | 32) == 'z' || (c | 32) == 'u';
}

#define rc_bad_word(err, reader, ...)                                                             \
    (rc_error_set(err, __VA_ARGS__), rc_error_prepend(err, "line %" PRId64 ": ", (reader)->line), \
     RC_BAD_INPUT)

#endif
