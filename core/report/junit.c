/* A test is a case of a suite, or a frame of `diff` and `sim`. Each message is in the element's text as well
 * as its attribute, since some readers show only the one and some only the other. */
#include "core/report/junit.h"

#include "core/base/utf8.h"
#include "core/report/record.h"

#include <inttypes.h>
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

static void print_class(FILE *file, const rc_report_settings *settings)
{
    fprintf(file, "%s.", settings->command);
    print_text(file, settings->name);
}

static void open_test(FILE *file, const rc_report_settings *settings, const char *name, const char *run,
                      double seconds)
{
    fputs("    <testcase classname=\"", file);
    print_class(file, settings);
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

/* Whether something is wrong that no frame shows. */
static bool fails_beside_frames(const rc_test_record *test)
{
    return test->status > RC_MISMATCH ||
           (test->status == RC_MISMATCH && (test->message || !rc_test_record_failures(test)));
}

static void print_unknowns(FILE *file, const rc_test_record *test, const char *key, const char *prefix)
{
    const cJSON *list = rc_json_get(test->details, key);
    for (const cJSON *item = list ? list->child : NULL; item; item = item->next)
        if (!cJSON_IsFalse(rc_json_get(item, "feeds_video")))
            print_line(file, prefix, rc_json_text(item, "path"));
}

static void print_findings(FILE *file, const rc_test_record *test)
{
    print_unknowns(file, test, "unknown_registers", "unknown register: ");
    print_unknowns(file, test, "unknown_memories", "memory with unknown words: ");
}

/* Readers show this with a test that passes, too. */
static void print_warnings(FILE *file, const rc_warning_list *warnings)
{
    const rc_strings *messages = rc_warning_list_items(warnings);
    if (!messages->count)
        return;
    fputs("<system-err>", file);
    for (size_t i = 0; i < messages->count; i++)
        print_line(file, "warning: ", messages->items[i]);
    fputs("</system-err>", file);
}

static void print_frame_lines(FILE *file, const rc_test_record *test)
{
    int count = 0;
    for (const cJSON *frame = rc_test_record_frames(test)->child; frame; frame = frame->next)
        if (rc_frame_fails(frame) && ++count <= MAX_FRAME_LINES) {
            print_text(file, rc_json_text(frame, "name"));
            print_line(file, ": ", rc_frame_message(frame));
        }
    if (count > MAX_FRAME_LINES)
        fprintf(file, "and %d more frames\n", count - MAX_FRAME_LINES);
}

static void print_test_fault(FILE *file, const rc_test_record *test, bool with_frames)
{
    static const char *const TYPES[] = {NULL, "mismatch", "input", "surroundings"};
    const cJSON *frame = with_frames ? rc_test_record_frames(test)->child : NULL;
    while (frame && !rc_frame_fails(frame))
        frame = frame->next;
    rc_text headline = {""};
    if (frame && !test->message)
        rc_text_append(&headline, "%d of %d frames fail; %s: %s", rc_test_record_failures(test),
                       cJSON_GetArraySize(rc_test_record_frames(test)), rc_json_text(frame, "name"),
                       rc_frame_message(frame));
    else
        rc_text_append(&headline, "%s", test->message ? test->message : "failed");
    headline.text[strcspn(headline.text, "\n")] = '\0';

    open_fault(file, test->status, TYPES[test->status], headline.text);
    print_line(file, "", test->message);
    if (with_frames)
        print_frame_lines(file, test);
    print_findings(file, test);
    fprintf(file, "</%s>", element_of(test->status));
}

static void print_suite_test(FILE *file, const rc_report_settings *settings, const rc_test_record *test)
{
    open_test(file, settings, test->name, test->run, test->seconds);
    if (test->status != RC_OK)
        print_test_fault(file, test, true);
    print_warnings(file, test->warnings);
    fputs("</testcase>\n", file);
}

static void print_frames(FILE *file, const rc_report_settings *settings, const rc_test_record *test)
{
    /* The warnings go with the first test. */
    bool warned = fails_beside_frames(test);
    if (warned) {
        const cJSON *differences = rc_json_get(rc_json_get(test->details, "timing"), "differences");
        open_test(file, settings,
                  test->status == RC_MISMATCH && cJSON_GetArraySize(differences) ? "timing" : "run", NULL, 0);
        print_test_fault(file, test, false);
        print_warnings(file, test->warnings);
        fputs("</testcase>\n", file);
    }
    const cJSON *frames = rc_test_record_frames(test);
    const int count = cJSON_GetArraySize(frames);
    bool first = true;
    for (const cJSON *frame = frames->child; frame; frame = frame->next) {
        open_test(file, settings, rc_json_text(frame, "name"), NULL, test->seconds / count);
        if (rc_frame_fails(frame)) {
            open_fault(file, RC_MISMATCH, rc_json_text(frame, "status"), rc_frame_message(frame));
            print_line(file, "", rc_frame_message(frame));
            if (first)
                print_findings(file, test);
            first = false;
            fputs("</failure>", file);
        }
        if (!warned)
            print_warnings(file, test->warnings);
        warned = true;
        fputs("</testcase>\n", file);
    }
    if (!warned)
        print_warnings(file, test->warnings);
}

static void print_totals(FILE *file, const rc_report_record *report)
{
    const bool cases = rc_report_is_of_suite(&report->settings);
    int tests = 0, failures = 0, errors = 0;
    for (size_t i = 0; i < report->tests.count; i++) {
        const rc_test_record *test = &report->tests.items[i];
        if (cases || fails_beside_frames(test)) {
            tests++;
            failures += test->status == RC_MISMATCH;
            errors += test->status > RC_MISMATCH;
        }
        if (!cases) {
            tests += cJSON_GetArraySize(rc_test_record_frames(test));
            failures += rc_test_record_failures(test);
        }
    }
    fprintf(file, " tests=\"%d\" failures=\"%d\" errors=\"%d\" time=\"%.3f\"", tests, failures, errors,
            rc_report_seconds(report));
}

rc_status rc_junit_print(FILE *file, const void *content, rc_error *err)
{
    (void)err;
    const rc_report_record *report = content;
    const rc_report_settings *settings = &report->settings;
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"rendercli\"", file);
    print_totals(file, report);
    fputs(">\n  <testsuite name=\"", file);
    print_class(file, settings);
    fputc('"', file);
    print_totals(file, report);
    fputs(" skipped=\"0\">\n    <properties>\n", file);
    fprintf(file, "      <property name=\"goal\" value=\"%s\"/>\n", rc_goal_words[report->total.goal]);
    for (int i = 0; i < RC_COUNTERS; i++)
        fprintf(file, "      <property name=\"%s\" value=\"%" PRId64 "\"/>\n", rc_counter_words[i],
                report->total.counts[i]);
    fputs("    </properties>\n", file);
    for (size_t i = 0; i < report->tests.count; i++)
        (rc_report_is_of_suite(settings) ? print_suite_test : print_frames)(file, settings,
                                                                            &report->tests.items[i]);
    print_warnings(file, report->warnings);
    fputs("  </testsuite>\n</testsuites>\n", file);
    return RC_OK;
}
