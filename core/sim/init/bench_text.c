#include "core/sim/init/bench_text.h"

#include "core/base/text.h"

#include <string.h>

enum { COLUMNS = 110 };

/* Any other key follows these. */
static const char *const KEY_ORDER[] = {"comment",   "version",   "top",     "sources",    "dump",
                                        "include",   "directory", "defines", "parameters", "stubs",
                                        "simulator", "preset",    "clock",   "clocks",     "reset",
                                        "inputs",    "changes",   "feeds",   NULL};

static void format_plain(const cJSON *value, rc_text *out)
{
    char *text = cJSON_PrintUnformatted(value);
    rc_text_append(out, "%s", text ? text : "null");
    cJSON_free(text);
}

/* On one line, with its key if `group` is an object. */
static void format_item(const cJSON *group, const cJSON *item, rc_text *out)
{
    if (cJSON_IsObject(group)) {
        format_plain(&(cJSON){.type = cJSON_String, .valuestring = item->string}, out);
        rc_text_append(out, ": ");
    }
    if (!item->child) {
        format_plain(item, out);
        return;
    }
    for (const cJSON *child = item->child; child; child = child->next) {
        rc_text_append(out, "%s", child != item->child ? ", " : cJSON_IsObject(item) ? "{" : "[");
        format_item(item, child, out);
    }
    rc_text_append(out, "%s", cJSON_IsObject(item) ? "}" : "]");
}

/* Each object of a list starts a line, and so does a comment, which comes last. */
static void print_filled(FILE *file, const cJSON *group, int indent)
{
    const cJSON *comment = rc_json_get(group, "comment");
    int column = indent + fprintf(file, cJSON_IsObject(group) ? "{" : "[");
    for (const cJSON *item = group->child; item; item = item->next) {
        if (item == comment)
            continue;
        rc_text text = {""};
        format_item(group, item, &text);
        const bool nested = cJSON_IsObject(item) && cJSON_IsArray(group), first = column == indent + 1;
        if (!first && (nested || column + (int)strlen(text.text) + 4 > COLUMNS))
            column = fprintf(file, ",\n%*s", indent + 1, "") - 2;
        else if (!first)
            column += fprintf(file, ", ");
        if (nested)
            print_filled(file, item, column++);
        else
            column += fprintf(file, "%s", text.text);
    }
    if (comment) {
        rc_text text = {""};
        format_item(group, comment, &text);
        fprintf(file, ",\n%*s%s", indent + 1, "", text.text);
    }
    fputc(cJSON_IsObject(group) ? '}' : ']', file);
}

static void print_key(FILE *file, const cJSON *item, const char **separator)
{
    fputs(*separator, file);
    *separator = ",\n";
    const int indent = fprintf(file, "  \"%s\": ", item->string);
    rc_text text = {""};
    if (item->child)
        print_filled(file, item, indent);
    else
        format_plain(item, &text);
    fputs(text.text, file);
}

rc_status rc_bench_print(FILE *file, const void *root, rc_error *err)
{
    (void)err;
    const char *separator = "{\n";
    for (const char *const *key = KEY_ORDER; *key; key++)
        if (rc_json_get(root, *key))
            print_key(file, rc_json_get(root, *key), &separator);
    for (const cJSON *item = ((const cJSON *)root)->child; item; item = item->next)
        if (rc_word_index(KEY_ORDER, item->string) < 0)
            print_key(file, item, &separator);
    fputs("\n}\n", file);
    return RC_OK;
}
