/* A finished report, whether run or merged, in the form that all three files are written from. */
#ifndef RC_REPORT_DIGEST_H
#define RC_REPORT_DIGEST_H

#include "core/json/json.h"
#include "core/report/album.h"
#include "core/report/report.h"

typedef struct rc_entry {
    const char *name, *run, *message; /* the last may be NULL */
    rc_status status;
    double seconds;
    cJSON *details; /* the notes, and "frames" */
    rc_album *album;
} rc_entry;

typedef struct rc_digest {
    rc_report_plan plan;
    RC_LIST(rc_entry) entries;
} rc_digest;

/* The word for each rc_status. */
extern const char *const rc_status_words[];

bool rc_plan_has_cases(const rc_report_plan *plan);
bool rc_frame_fails(const cJSON *frame);
/* What is wrong with a failing frame. */
const char *rc_frame_message(const cJSON *frame);

static inline cJSON *rc_entry_frames(const rc_entry *entry)
{
    return rc_json_get(entry->details, "frames");
}

int rc_entry_failures(const rc_entry *entry);
/* Adds "status" and what explains it. */
void rc_entry_add_status(const rc_entry *entry, cJSON *object);
rc_status rc_digest_status(const rc_digest *digest);
double rc_digest_seconds(const rc_digest *digest);
/* Sorts the entries, and writes the plan's files. */
rc_status rc_digest_write(rc_arena *arena, rc_digest *digest, rc_error *err);

#endif
