#include "core/base/search_tree.h"

static void keep_key(void *key)
{
    (void)key;
}

static void release(void *root)
{
    tdestroy(*(void **)root, keep_key);
}

rc_status rc_search_tree_create(rc_arena *arena, void ***root, rc_error *err)
{
    RC_NEW(arena, *root, 1, err);
    return rc_arena_defer(arena, release, (void *)*root, err);
}
