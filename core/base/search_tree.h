#ifndef RC_BASE_SEARCH_TREE_H
#define RC_BASE_SEARCH_TREE_H

#include "core/base/arena.h"

#include <search.h>

/* The root of an empty tree for tsearch() and tfind(). The arena frees its nodes, and not their keys. */
rc_status rc_search_tree_create(rc_arena *arena, void ***root, rc_error *err);

#endif
