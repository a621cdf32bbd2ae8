/* The pictures of failing frames, kept in a temporary file until the report picks those that it can afford.
 * What is kept does not depend on the order in which frames come. */
#ifndef RC_REPORT_ALBUM_H
#define RC_REPORT_ALBUM_H

#include "core/compare/results.h"

enum { RC_PICTURE_BUDGET = 8 << 20, RC_MAX_PICTURED_FRAMES = 100 };

/* All the albums of a report. */
typedef struct rc_shelf rc_shelf;
/* One case's: its earliest failing frames, up to either limit. */
typedef struct rc_album rc_album;

rc_status rc_shelf_create(rc_arena *arena, rc_shelf **out, rc_error *err);

/* Threads may call these three at once. */
rc_status rc_album_create(rc_shelf *shelf, rc_album **out, rc_error *err);
/* For rc_compare_rules.keep, with an album as its keeper. */
rc_status rc_album_keep(void *context, const rc_pair *pair, int tolerance, rc_error *err);
/* `snapshot` is the text of rc_snapshot_take(). */
rc_status rc_album_insert(rc_album *album, const char *name, const char *snapshot, rc_error *err);

/* Shares the budget: first a frame for each album, then equal bytes. Earlier albums win ties. */
void rc_albums_share(rc_album *const *albums, size_t count);
/* Then adds "pictures" to those of a case's JSON frames that got a share. */
rc_status rc_album_attach(rc_album *album, struct cJSON *frames, rc_error *err);

#endif
