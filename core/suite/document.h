/* A file that a user names without saying what it is. */
#ifndef RC_SUITE_DOCUMENT_H
#define RC_SUITE_DOCUMENT_H

#include "core/json/json.h"

typedef enum rc_document_kind {
    RC_SCENE_DOCUMENT,
    RC_CAMERA_DOCUMENT,
    RC_BENCH_DOCUMENT,
    RC_SUITE_DOCUMENT
} rc_document_kind;

/* Reads JSON, and tells its kind by its keys, which are not checked yet. A bare level or model is a scene. */
rc_status rc_document_read(rc_arena *arena, const char *path, rc_json *out, rc_document_kind *kind,
                           rc_error *err);

#endif
