/* Reading a signal's name. Its words end at an underscore, and where a capital follows a small letter. Its
 * stem is those words in lower case, without the ones that say nothing of its job, such as "o" and "vga".
 * A list of words or stems has a space after each, and the likeliest first. */
#ifndef RC_SIM_INIT_NAMES_H
#define RC_SIM_INIT_NAMES_H

#include <stdbool.h>

enum { RC_NAME_SIZE = 128 };

typedef struct rc_name {
    char words[RC_NAME_SIZE]; /* a list */
    char stem[RC_NAME_SIZE];
} rc_name;

/* Reads the last name of a path. The stem also lacks the words in `prefix`, a list that may be NULL. */
rc_name rc_name_read(const char *path, const char *prefix);
/* The place of a word in a list, or -1. */
int rc_list_place(const char *list, const char *word);
int rc_lists_shared(const char *list, const char *other);
bool rc_name_has_word(const char *path, const char *words);
bool rc_name_has_stem(const char *path, const char *stems);
bool rc_name_is_active_low(const char *path);
/* The length of a path up to and including its last dot. */
int rc_scope_length(const char *path);

#endif
