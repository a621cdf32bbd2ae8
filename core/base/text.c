#include "core/base/text.h"

#include "core/base/numbers.h"
#include "core/base/utf8.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_COMPARED = 40 };

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Damerau-Levenshtein distance, in which two swapped letters are one edit, ignoring letter case. */
static int edit_distance(const char *a, const char *b)
{
    const int length_a = (int)strnlen(a, LONGEST_COMPARED), length_b = (int)strnlen(b, LONGEST_COMPARED);
    int edits[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1];
    for (int j = 0; j <= LONGEST_COMPARED; j++)
        edits[0][j] = edits[j][0] = j;
    for (int i = 0; i < length_a; i++)
        for (int j = 0; j < length_b; j++) {
            int least =
                RC_MIN(edits[i][j] + !same_letter(a[i], b[j]), RC_MIN(edits[i][j + 1], edits[i + 1][j]) + 1);
            if (i > 0 && j > 0 && same_letter(a[i], b[j - 1]) && same_letter(a[i - 1], b[j]))
                least = RC_MIN(least, edits[i - 1][j - 1] + 1);
            edits[i + 1][j + 1] = least;
        }
    return edits[length_a][length_b];
}

void rc_suggestion_consider(rc_suggestion *nearest, const char *known)
{
    /* Among equals, the word of the same length wins. */
    const int distance = 2 * edit_distance(nearest->typed, known) + (strlen(nearest->typed) != strlen(known));
    if (!nearest->best || distance < nearest->distance) {
        nearest->best = known;
        nearest->distance = distance;
    }
    const size_t length = strlen(known);
    if (!nearest->overlapping && RC_MIN(length, strlen(nearest->typed)) >= 3 &&
        (strcasestr(known, nearest->typed) || strncasecmp(nearest->typed, known, length) == 0))
        nearest->overlapping = known;
}

const char *rc_suggestion_near(const rc_suggestion *nearest)
{
    const size_t edits = (size_t)nearest->distance / 2, length = strnlen(nearest->typed, LONGEST_COMPARED);
    return edits < length && edits <= RC_MAX(length / 3, 1) ? nearest->best : nearest->overlapping;
}

int rc_word_index(const char *const *words, const char *word)
{
    for (int i = 0; words[i]; i++)
        if (strcasecmp(words[i], word) == 0)
            return i;
    return -1;
}

void rc_text_append_words(rc_text *text, const char *const *words)
{
    for (int i = 0; words[i]; i++)
        rc_text_append(text, "%s%s", i == 0 ? "" : words[i + 1] ? ", " : " or ", words[i]);
}

void rc_error_append_words(rc_error *err, const char *const *words)
{
    rc_text list = {""};
    rc_text_append_words(&list, words);
    rc_error_append(err, "%s", list.text);
}

void rc_text_append(rc_text *text, const char *format, ...)
{
    const size_t used = strlen(text->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text->text + used, sizeof text->text - used, format, arguments);
    va_end(arguments);
}

/* A terminal acts on a pasted control character, and a report cannot hold a byte that is not UTF-8. */
static int append_quoted_character(rc_text *text, const char *at)
{
    const int length = rc_utf8_length(at);
    const unsigned char byte = (unsigned char)*at;
    if (!length || (iscntrl(byte) && byte != '\n'))
        rc_text_append(text, "'\"$(printf '\\%03o')\"'", byte);
    else
        rc_text_append(text, byte == '\'' ? "'\\'%.*s" : "%.*s", length, at);
    return length ? length : 1;
}

void rc_text_append_for_shell(rc_text *text, const char *word)
{
    static const char PLAIN[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./,:";
    const char *quote = word[strspn(word, PLAIN)] ? "'" : "";
    rc_text_append(text, " %s", quote);
    while (*word)
        word += append_quoted_character(text, word);
    rc_text_append(text, "%s", quote);
}

int rc_hex_digit(char c)
{
    const int letter = tolower((unsigned char)c);
    return !isxdigit(letter) ? -1 : isdigit(letter) ? letter - '0' : letter - 'a' + 10;
}

bool rc_scan_decimal(const char **cursor, int64_t max, int64_t *out)
{
    if (!isdigit((unsigned char)**cursor)) /* strtoll() would skip spaces and take a sign. */
        return false;
    char *end;
    errno = 0;
    const long long value = strtoll(*cursor, &end, 10);
    if (errno == ERANGE || value > max)
        return false;
    *cursor = end;
    *out = value;
    return true;
}

rc_text rc_source_location(const char *path, const char *text, const char *at)
{
    int line = 1, column = 1;
    for (; text < at; text++) {
        if (*text == '\n' || (*text == '\r' && text[1] != '\n')) {
            line++;
            column = 1;
        } else if ((*text & 0xc0) != 0x80) { /* A UTF-8 continuation byte does not start a character. */
            column++;
        }
    }
    rc_text location = {""};
    rc_text_append(&location, "%s: line %d, column %d: ", path, line, column);
    return location;
}

void rc_error_locate(rc_error *err, const char *path, const char *text, const char *at)
{
    const rc_text location = rc_source_location(path, text, at);
    rc_error_prepend(err, "%s", location.text);
}
