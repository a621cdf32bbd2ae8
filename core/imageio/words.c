#include "core/imageio/words.h"

#include <errno.h>
#include <string.h>

void rc_skip_byte_order_mark(FILE *stream)
{
    char start[3];
    rewind(stream);
    if (!fread(start, sizeof start, 1, stream) || memcmp(start, "\xef\xbb\xbf", sizeof start) != 0)
        rewind(stream);
}

static bool is_space(int c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

/* These two stop at a NUL, as at the end of the file. */
static int skip_line(FILE *stream)
{
    int c;
    do
        c = getc_unlocked(stream);
    while (c > 0 && c != '\n' && c != '\r');
    return c;
}

static rc_status skip_block_comment(rc_word_reader *reader, rc_error *err)
{
    int64_t lines = 0;
    for (int before = 0, c; (c = getc_unlocked(reader->stream)) != '/' || before != '*'; before = c) {
        if (c <= 0)
            return rc_bad_word(err, reader, "this comment is never closed");
        lines += c == '\n';
    }
    reader->line += lines;
    return RC_OK;
}

/* `*first` is the word's first character, or EOF. */
static rc_status skip_to_word(rc_word_reader *reader, int *first, rc_error *err)
{
    for (;;) {
        int c = getc_unlocked(reader->stream);
        const int second = c == '/' ? getc_unlocked(reader->stream) : 0;
        if (second == '*') {
            RC_TRY(skip_block_comment(reader, err));
            continue;
        }
        if (c == '#' || second == '/')
            c = skip_line(reader->stream);
        else if (c == '/')
            return rc_bad_word(err, reader, "one / starts no comment; write // or /*");
        reader->line += c == '\n';
        *first = c;
        if (!is_space(c))
            return RC_OK;
    }
}

rc_status rc_read_word(rc_word_reader *reader, rc_error *err)
{
    int c, length = 0;
    RC_TRY(skip_to_word(reader, &c, err));
    for (; c != EOF && !is_space(c) && c != '#' && c != '/'; c = getc_unlocked(reader->stream)) {
        if (c < ' ' || c > '~')
            return rc_bad_word(err, reader,
                               "the byte 0x%02x is not plain text; is the file binary, or UTF-16?", c);
        if (length == RC_MAX_WORD_LENGTH)
            return rc_bad_word(err, reader,
                               "a word is past the limit of %d characters; put white space between values",
                               RC_MAX_WORD_LENGTH);
        reader->word[length++] = (char)c;
    }
    reader->word[length] = 0;
    reader->length = length;
    if (c != EOF)
        ungetc(c, reader->stream);
    else if (ferror(reader->stream))
        return rc_bad_input(err, "cannot read: %s", strerror(errno));
    return RC_OK;
}
