/* What init tells the user, kept apart by how sure it is. */
#ifndef RC_SIM_INIT_NOTES_H
#define RC_SIM_INIT_NOTES_H

#include "core/json/json.h"

/* Stands in a bench for what is needed and cannot be told. No bench runs with it. */
#define RC_OPEN_VALUE "?"

typedef struct rc_init_notes {
    rc_warnings facts;     /* what was read, measured or done */
    rc_warnings guesses;   /* what the bench says, but may be wrong */
    rc_warnings questions; /* what the user has to settle */
} rc_init_notes;

/* For a trial, whose notes go nowhere. */
extern const rc_init_notes rc_no_notes;

/* For a guess that would give a wrong picture and no error: it also goes into the object's "comment". */
void rc_note_risky_guess(const rc_init_notes *notes, cJSON *object, const char *format, ...) RC_PRINTF(3);
/* Whether RC_OPEN_VALUE is anywhere in `item`. */
bool rc_has_open_value(const cJSON *item);
/* Adds a key, or gives it a new value where it stands. */
void rc_set_key(cJSON *object, const char *key, cJSON *value);
/* The object of that key, which is added if need be. */
cJSON *rc_object_of_key(cJSON *object, const char *key);

#endif
