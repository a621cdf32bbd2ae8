#include "core/sim/init/names.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define DIRECTIONS "i o in out io "
#define NOISE DIRECTIONS "vga video vid sdl dvi hdmi lcd tft sys sim btn pin pad wb "

static int place_of(const char *list, const char *word, size_t length)
{
    for (int place = 0; *list; list = strchr(list, ' ') + 1, place++)
        if (strncmp(list, word, length) == 0 && list[length] == ' ')
            return place;
    return -1;
}

int rc_list_place(const char *list, const char *word)
{
    return place_of(list, word, strlen(word));
}

int rc_lists_shared(const char *list, const char *other)
{
    int count = 0;
    for (; *list; list = strchr(list, ' ') + 1)
        count += place_of(other, list, strcspn(list, " ")) >= 0;
    return count;
}

int rc_scope_length(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot ? (int)(dot + 1 - path) : 0;
}

static void join_words(rc_name *name, const char *noise, const char *prefix)
{
    size_t size = 0;
    for (const char *word = name->words; *word; word = strchr(word, ' ') + 1) {
        const size_t length = strcspn(word, " ");
        if (place_of(noise, word, length) < 0 && place_of(prefix, word, length) < 0) {
            memcpy(name->stem + size, word, length);
            size += length;
        }
    }
    name->stem[size] = 0;
}

rc_name rc_name_read(const char *path, const char *prefix)
{
    rc_name name = {"", ""};
    size_t size = 0;
    for (const char *at = path + rc_scope_length(path); *at && size < RC_NAME_SIZE - 2; at++) {
        const unsigned char letter = (unsigned char)at[0], next = (unsigned char)at[1];
        if (!isalnum(letter))
            continue;
        name.words[size++] = (char)tolower(letter);
        if (!isalnum(next) || (islower(letter) && isupper(next)) || size == RC_NAME_SIZE - 2)
            name.words[size++] = ' ';
    }
    /* A name may be all prefix or all noise, as "pixel" beside "pixel_valid" and "video_out" are. */
    join_words(&name, NOISE, prefix ? prefix : "");
    if (!name.stem[0])
        join_words(&name, NOISE, "");
    if (!name.stem[0])
        join_words(&name, DIRECTIONS, "");
    return name;
}

bool rc_name_has_word(const char *path, const char *words)
{
    const rc_name name = rc_name_read(path, NULL);
    return rc_lists_shared(name.words, words) > 0;
}

bool rc_name_has_stem(const char *path, const char *stems)
{
    const rc_name name = rc_name_read(path, NULL);
    return rc_list_place(stems, name.stem) >= 0;
}

bool rc_name_is_active_low(const char *path)
{
    const char *ending = strrchr(path, '_');
    return ending && rc_list_place("_n _N _ni _L ", ending) >= 0;
}
