/* Finds records by name, in the C library's balanced search tree. */
#ifndef RC_BASE_NAME_TABLE_H
#define RC_BASE_NAME_TABLE_H

#include "core/base/arena.h"

/* Starts as {0}, and lasts as long as the arena that it is filled from. */
typedef struct rc_name_table {
    void **root;
} rc_name_table;

/* NULL if the table lacks the name. */
void *rc_name_table_find(const rc_name_table *table, const char *name, size_t length);
/* The name is not copied. One that is in the table already keeps its record. */
rc_status rc_name_table_add(rc_arena *arena, rc_name_table *table, const char *name, size_t length,
                            void *record, rc_error *err);

#endif
