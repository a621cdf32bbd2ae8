#include "core/report/warning_list.h"

#include "core/base/search_tree.h"

#include <pthread.h>
#include <string.h>

struct rc_warning_list {
    rc_warnings sink;
    pthread_mutex_t lock; /* guards all that follows */
    rc_arena arena;
    rc_strings items;
    void **tree; /* of `items`, for tsearch() */
    int count;
};

static int by_text(const void *a, const void *b)
{
    return strcmp(a, b);
}

static void release(void *resource)
{
    rc_warning_list *list = resource;
    rc_arena_free(&list->arena);
    pthread_mutex_destroy(&list->lock);
}

static void emit(void *list, const char *message)
{
    rc_warning_list_add(list, message);
}

rc_status rc_warning_list_create(rc_arena *arena, rc_warning_list **out, rc_error *err)
{
    RC_NEW(arena, *out, 1, err);
    (*out)->sink = (rc_warnings){emit, *out};
    RC_TRY(rc_search_tree_create(arena, &(*out)->tree, err));
    pthread_mutex_init(&(*out)->lock, NULL);
    return rc_arena_defer(arena, release, *out, err);
}

static rc_status keep(rc_warning_list *list, const char *message, rc_error *err)
{
    list->count++;
    RC_TRY(rc_arena_printf(&list->arena, &message, err, "%s", message));
    RC_PUSH(&list->arena, list->items, message, err);
    return tsearch(message, list->tree, by_text) ? RC_OK : rc_out_of_memory(err);
}

bool rc_warning_list_add(rc_warning_list *list, const char *message)
{
    rc_error ignored;
    pthread_mutex_lock(&list->lock);
    const bool is_new = !tfind(message, list->tree, by_text);
    if (is_new)
        keep(list, message, &ignored);
    pthread_mutex_unlock(&list->lock);
    return is_new;
}

void rc_warning_list_add_all(rc_warning_list *list, const rc_warning_list *more)
{
    for (size_t i = 0; i < more->items.count; i++)
        rc_warning_list_add(list, more->items.items[i]);
}

bool rc_warning_list_has(rc_warning_list *list, const char *message)
{
    pthread_mutex_lock(&list->lock);
    const bool found = tfind(message, list->tree, by_text);
    pthread_mutex_unlock(&list->lock);
    return found;
}

const rc_warnings *rc_warning_list_sink(const rc_warning_list *list)
{
    return &list->sink;
}

const rc_strings *rc_warning_list_items(const rc_warning_list *list)
{
    return &list->items;
}

int rc_warning_list_count(const rc_warning_list *list)
{
    return list->count;
}
