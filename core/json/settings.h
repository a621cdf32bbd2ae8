/* Settings: PATH=VALUE, as given to --set. Each replaces one value of a document before it is checked. */
#ifndef RC_JSON_SETTINGS_H
#define RC_JSON_SETTINGS_H

#include "core/base/text.h"
#include "core/json/json.h"

/* Whether the text has the form of a setting. PATH is like `objects[0].rotate` or `inputs["a[3:0]"]`. */
rc_status rc_setting_check(const char *text, rc_error *err);
/* Of a valid setting: how many steps its path has if the first is `key`, or else 0. */
int rc_setting_depth_under(const char *text, const char *key);
/* Whether any of these valid settings is for that key, or for a part of it. */
bool rc_settings_have(rc_strings texts, const char *key);

/* VALUE is JSON, or else text; null removes the key. Objects on the way are made, a list that `type` gives a
 * default starts as that, and the index after a list's last adds an item. The path's first `skipped` steps
 * stand for the document itself. Messages about that part of `file` then name the setting. */
rc_status rc_json_set(rc_arena *arena, rc_json *file, const rc_type *type, const char *text, int skipped,
                      rc_error *err);
rc_status rc_json_set_all(rc_arena *arena, rc_json *file, const rc_type *type, rc_strings texts,
                          rc_error *err);

#endif
