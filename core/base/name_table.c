#include "core/base/name_table.h"

#include <search.h>
#include <string.h>

typedef struct named_record {
    const char *name;
    size_t length;
    void *record;
} named_record;

static int compare(const void *left, const void *right)
{
    const named_record *a = left, *b = right;
    return a->length == b->length ? memcmp(a->name, b->name, a->length) : a->length < b->length ? -1 : 1;
}

static void leave_to_arena(void *item)
{
    (void)item;
}

static void destroy(void *root)
{
    tdestroy(*(void **)root, leave_to_arena);
}

void *rc_name_table_find(const rc_name_table *table, const char *name, size_t length)
{
    named_record *const *found =
        table->root ? tfind(&(named_record){name, length, NULL}, table->root, compare) : NULL;
    return found ? (*found)->record : NULL;
}

rc_status rc_name_table_add(rc_arena *arena, rc_name_table *table, const char *name, size_t length,
                            void *record, rc_error *err)
{
    if (!table->root) {
        RC_NEW(arena, table->root, 1, err);
        RC_TRY(rc_arena_defer(arena, destroy, table->root, err));
    }
    named_record *added;
    RC_NEW(arena, added, 1, err);
    *added = (named_record){name, length, record};
    return tsearch(added, table->root, compare) ? RC_OK : rc_out_of_memory(err);
}
