/* Warnings in the order in which they came, each once. Threads may add to a list at once. */
#ifndef RC_REPORT_WARNING_LIST_H
#define RC_REPORT_WARNING_LIST_H

#include "core/base/text.h"

typedef struct rc_warning_list rc_warning_list;

rc_status rc_warning_list_create(rc_arena *arena, rc_warning_list **out, rc_error *err);
/* Keeps a copy. False if the list has it already. */
bool rc_warning_list_add(rc_warning_list *list, const char *message);
void rc_warning_list_add_all(rc_warning_list *list, const rc_warning_list *more);
bool rc_warning_list_has(rc_warning_list *list, const char *message);
/* For code that warns. It lasts as long as the list. */
const rc_warnings *rc_warning_list_sink(const rc_warning_list *list);
/* Not while a thread may add to them. */
const rc_strings *rc_warning_list_items(const rc_warning_list *list);
/* This also counts those for which there was no memory. */
int rc_warning_list_count(const rc_warning_list *list);

#endif
