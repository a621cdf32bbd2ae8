/* A test is a case of a suite, or a frame of `diff` and `sim`. Each message is in the element's text as well
 * as its attribute, since some readers show only the one and some only the other. */
#include "core/report/junit.h"

#include "core/base/utf8.h"
#include "core/report/digest.h"

#include <string.h>

enum { MAX_FRAME_LINES = 20 };

/* XML 1.0 cannot hold these, even as references. */
static bool is_forbidden(const char *at)
{
    return ((uint8_t)*at < ' ' && !strchr("\t\n\r", *at)) || strncmp(at, "\xef\xbf\xbe", 3) == 0 ||
           strncmp(at, "\xef\xbf\xbf", 3) == 0;
}

static void print_text(FILE *file, const char *text)
{
    for (int length; *text; text += length ? length : 1) {
        length = rc_utf8_length(text);
        if (!length || is_forbidden(text))
            fputs(RC_REPLACEMENT_CHARACTER, file);
        else if (strchr("<>&\"\t\n\r", *text))
            fprintf(file, "&#%d;", *text);
        else
            fwrite(text, 1, (size_t)length, file);
    }
}

static void print_line(FILE *file, const char *prefix, const char *text)
{
    if (!text)
        return;
    fputs(prefix, file);
    print_text(file, text);
    fputc('\n', file);
}

static void print_class(FILE *file, const rc_report_plan *plan)
{
    fprintf(file, "%s.", plan->command);
    print_text(file, plan->name);
}

static void open_test(FILE *file, const rc_report_plan *plan, const char *name, const char *run,
                      double seconds)
{
    fputs("    <testcase classname=\"", file);
    print_class(file, plan);
    fputs("\" name=\"", file);
    print_text(file, name);
    if (run) {
        fputs(" (", file);
        print_text(file, run);
        fputc(')', file);
    }
    fprintf(file, "\" time=\"%.3f\">", seconds);
}

static const char *element_of(rc_status status)
{
    return status == RC_MISMATCH ? "failure" : "error";
}

static void open_fault(FILE *file, rc_status status, const char *type, const char *message)
{
    fprintf(file, "<%s type=\"", element_of(status));
    print_text(file, type);
    fputs("\" message=\"", file);
    print_text(file, message);
    fputs("\">", file);
}

static const cJSON *timing_list(const rc_entry *entry, const char *key)
{
    const cJSON *list = rc_json_get(rc_json_get(entry->details, "timing"), key);
    return list ? list->child : NULL;
}

/* Whether something is wrong that no frame shows. */
static bool fails_beside_frames(const rc_entry *entry)
{
    return entry->status > RC_MISMATCH ||
           (entry->status == RC_MISMATCH &&
            (entry->message || timing_list(entry, "differences") || !rc_entry_failures(entry)));
}

static void print_unknowns(FILE *file, const rc_entry *entry, const char *key, const char *prefix)
{
    const cJSON *list = rc_json_get(entry->details, key);
    for (const cJSON *item = list ? list->child : NULL; item; item = item->next)
        if (rc_json_flag(item, "feeds_video"))
            print_line(file, prefix, rc_json_text(item, "path"));
}

static void print_findings(FILE *file, const rc_entry *entry)
{
    for (const cJSON *item = timing_list(entry, "warnings"); item; item = item->next)
        print_line(file, "warning: ", cJSON_GetStringValue(item));
    print_unknowns(file, entry, "unknown_registers", "unknown register: ");
    print_unknowns(file, entry, "unknown_memories", "memory with unknown words: ");
}

static void print_frame_lines(FILE *file, const rc_entry *entry)
{
    int count = 0;
    for (const cJSON *frame = rc_entry_frames(entry)->child; frame; frame = frame->next)
        if (rc_frame_fails(frame) && ++count <= MAX_FRAME_LINES) {
            print_text(file, rc_json_text(frame, "name"));
            print_line(file, ": ", rc_frame_message(frame));
        }
    if (count > MAX_FRAME_LINES)
        fprintf(file, "and %d more frames\n", count - MAX_FRAME_LINES);
}

static void print_case_fault(FILE *file, const rc_entry *entry, bool with_frames)
{
    static const char *const TYPES[] = {NULL, "mismatch", "input", "surroundings"};
    const char *difference = cJSON_GetStringValue(timing_list(entry, "differences"));
    const cJSON *frame = with_frames ? rc_entry_frames(entry)->child : NULL;
    while (frame && !rc_frame_fails(frame))
        frame = frame->next;
    rc_error headline;
    if (frame && !entry->message)
        rc_error_set(&headline, "%d of %d frames fail; %s: %s", rc_entry_failures(entry),
                     cJSON_GetArraySize(rc_entry_frames(entry)), rc_json_text(frame, "name"),
                     rc_frame_message(frame));
    else
        rc_error_set(&headline, "%s", entry->message ? entry->message : difference ? difference : "failed");
    headline.message[strcspn(headline.message, "\n")] = '\0';

    open_fault(file, entry->status, TYPES[entry->status], headline.message);
    print_line(file, "", entry->message);
    if (with_frames)
        print_frame_lines(file, entry);
    for (const cJSON *item = timing_list(entry, "differences"); item; item = item->next)
        if (cJSON_IsString(item) && !(entry->message && strstr(entry->message, item->valuestring)))
            print_line(file, "", item->valuestring);
    print_findings(file, entry);
    fprintf(file, "</%s>", element_of(entry->status));
}

static void print_case(FILE *file, const rc_report_plan *plan, const rc_entry *entry)
{
    open_test(file, plan, entry->name, entry->run, entry->seconds);
    if (entry->status != RC_OK)
        print_case_fault(file, entry, true);
    fputs("</testcase>\n", file);
}

static void print_frames(FILE *file, const rc_report_plan *plan, const rc_entry *entry)
{
    if (fails_beside_frames(entry)) {
        open_test(file, plan, timing_list(entry, "differences") && !entry->message ? "timing" : "run", NULL,
                  0);
        print_case_fault(file, entry, false);
        fputs("</testcase>\n", file);
    }
    const cJSON *frames = rc_entry_frames(entry);
    const int count = cJSON_GetArraySize(frames);
    bool first = true;
    for (const cJSON *frame = frames->child; frame; frame = frame->next) {
        open_test(file, plan, rc_json_text(frame, "name"), NULL, entry->seconds / count);
        if (rc_frame_fails(frame)) {
            open_fault(file, RC_MISMATCH, rc_json_text(frame, "status"), rc_frame_message(frame));
            print_line(file, "", rc_frame_message(frame));
            if (first)
                print_findings(file, entry);
            first = false;
            fputs("</failure>", file);
        }
        fputs("</testcase>\n", file);
    }
}

static void print_totals(FILE *file, const rc_digest *digest)
{
    const bool cases = rc_plan_has_cases(&digest->plan);
    int tests = 0, failures = 0, errors = 0;
    for (size_t i = 0; i < digest->entries.count; i++) {
        const rc_entry *entry = &digest->entries.items[i];
        if (cases || fails_beside_frames(entry)) {
            tests++;
            failures += entry->status == RC_MISMATCH;
            errors += entry->status > RC_MISMATCH;
        }
        if (!cases) {
            tests += cJSON_GetArraySize(rc_entry_frames(entry));
            failures += rc_entry_failures(entry);
        }
    }
    fprintf(file, " tests=\"%d\" failures=\"%d\" errors=\"%d\" time=\"%.3f\"", tests, failures, errors,
            rc_digest_seconds(digest));
}

rc_status rc_junit_print(FILE *file, const void *content, rc_error *err)
{
    (void)err;
    const rc_digest *digest = content;
    const rc_report_plan *plan = &digest->plan;
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"rendercli\"", file);
    print_totals(file, digest);
    fputs(">\n  <testsuite name=\"", file);
    print_class(file, plan);
    fputc('"', file);
    print_totals(file, digest);
    fputs(" skipped=\"0\">\n", file);
    for (size_t i = 0; i < digest->entries.count; i++)
        (rc_plan_has_cases(plan) ? print_case : print_frames)(file, plan, &digest->entries.items[i]);
    fputs("  </testsuite>\n</testsuites>\n", file);
    return RC_OK;
}
