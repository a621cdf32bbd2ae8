/* The pictures of failing frames, kept in a temporary file until the report picks those that it can afford.
 * What is kept does not depend on the order in which frames come. */
#ifndef RC_REPORT_SNAPSHOT_STORE_H
#define RC_REPORT_SNAPSHOT_STORE_H

#include "core/compare/results.h"

enum { RC_PICTURE_BUDGET = 8 << 20, RC_MAX_PICTURED_FRAMES = 100 };

/* The temporary file, which all the lists of a report share. */
typedef struct rc_snapshot_store rc_snapshot_store;
/* One test's: its earliest failing frames, up to either limit, and the earliest of each kind. */
typedef struct rc_snapshot_list rc_snapshot_list;

rc_status rc_snapshot_store_create(rc_arena *arena, rc_snapshot_store **out, rc_error *err);

/* Threads may call these three at once. */
rc_status rc_snapshot_list_create(rc_snapshot_store *store, rc_snapshot_list **out, rc_error *err);
/* For rc_compare_rules.keep, with a list as its keeper. */
rc_status rc_snapshot_list_keep(void *context, const rc_pair *pair, int tolerance, rc_error *err);
/* `kind` is from rc_frame_kind(), and `snapshot` is the text of rc_snapshot_take(). */
rc_status rc_snapshot_list_insert(rc_snapshot_list *list, const char *name, const char *kind,
                                  const char *snapshot, rc_error *err);

/* Shares the budget: first a frame for each list, then one of each kind, then equal bytes. Earlier lists win
 * ties. */
void rc_snapshot_lists_share(rc_snapshot_list *const *lists, size_t count);
/* Then adds "pictures" to those of a test's JSON frames that got a share. */
rc_status rc_snapshot_list_attach(rc_snapshot_list *list, struct cJSON *frames, rc_error *err);

#endif
