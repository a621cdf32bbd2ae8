#include "core/sim/init/notes.h"

#include "core/base/text.h"

#include <stdarg.h>
#include <string.h>

static void say_nothing(void *context, const char *message)
{
    (void)context, (void)message;
}

const rc_init_notes rc_no_notes = {{say_nothing, NULL}, {say_nothing, NULL}, {say_nothing, NULL}};

void rc_note_risky_guess(const rc_init_notes *notes, cJSON *object, const char *format, ...)
{
    rc_text guess, comment = {""};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(guess.text, sizeof guess.text, format, arguments);
    va_end(arguments);
    rc_warn(&notes->guesses, "%s", guess.text);
    const char *earlier = rc_json_text(object, "comment");
    rc_text_append(&comment, "%s %s", earlier ? earlier : "Guessed:", guess.text);
    rc_set_key(object, "comment", cJSON_CreateString(comment.text));
}

bool rc_has_open_value(const cJSON *item)
{
    for (const cJSON *child = item->child; child; child = child->next)
        if (rc_has_open_value(child))
            return true;
    return cJSON_IsString(item) && strcmp(item->valuestring, RC_OPEN_VALUE) == 0;
}

void rc_set_key(cJSON *object, const char *key, cJSON *value)
{
    if (rc_json_get(object, key))
        cJSON_ReplaceItemInObjectCaseSensitive(object, key, value);
    else
        cJSON_AddItemToObject(object, key, value);
}

cJSON *rc_object_of_key(cJSON *object, const char *key)
{
    cJSON *found = rc_json_get(object, key);
    return found ? found : cJSON_AddObjectToObject(object, key);
}
