/* A message starts with "SEVERITY: FILE:LINE: " and may have several lines. Icarus follows it with the line
 * "Time: T Scope: S". Under Verilator our driver follows an error with "@rendercli stop CLOCK FILE:LINE".
 * GHDL's are "FILE:LINE:COLUMN:@TIME:(assertion SEVERITY): TEXT", or the same with "report". */
#include "core/capture/simulator/log.h"

#include "core/base/dependencies.h"
#include "core/base/numbers.h"
#include "core/base/path.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

enum { MAX_MEMORY_FILE = 1 << 20 }; /* that is searched for a word; a larger one has some */

static const struct {
    const char *label;
    rc_severity severity;
} LABELS[] = {{"INFO: ", RC_SEVERITY_INFO},    {"WARNING: ", RC_SEVERITY_WARNING},
              {"ERROR: ", RC_SEVERITY_ERROR},  {"FATAL: ", RC_SEVERITY_FATAL},
              {"-Info: ", RC_SEVERITY_INFO},   {"%Warning: ", RC_SEVERITY_WARNING},
              {"%Error: ", RC_SEVERITY_ERROR}, {"%Fatal: ", RC_SEVERITY_FATAL}};

/* The simulators' own words for a broken `unique`, `priority`, `full_case` or `parallel_case`. */
static const char *const CASE_VIOLATIONS[] = {"value is unhandled for priority or unique case",
                                              "case, but non-match found",
                                              "case, but none matched",
                                              "case, but multiple matches found",
                                              "if' statement violated",
                                              NULL};

/* Icarus's warnings about memory files that are short or fill a descending range, which are no faults. */
static const char *const HARMLESS[] = {"Not enough words", "1364-2005", NULL};

/* What IEEE's and Synopsys's arithmetic says of an operand with a 'U' or an 'X'. */
static const char *const METAVALUES[] = {"metavalue detected", "in an arithmetic operand", NULL};

#define HOW_TO_IGNORE " (\"assertions\": \"ignore\" makes that a warning)"

/* For Verilog, and for VHDL. */
static const struct wording {
    const char *fatal, *error, *in_reset, *ignored;
} WORDINGS[] = {
    {"the simulation ended early, on $fatal", "the design calls $error or fails an assertion" HOW_TO_IGNORE,
     "an $error or failed assertion during reset is ignored", "an $error or failed assertion is ignored"},
    {"the simulation ended early, on an assertion of severity failure",
     "the design fails an assertion or reports an error" HOW_TO_IGNORE,
     "an error or failed assertion during reset is ignored", "an error or failed assertion is ignored"}};

void rc_log_init(rc_simulator_log *log, const rc_build *build, const rc_bench *bench)
{
    *log = (rc_simulator_log){build, bench, .edge.cycle = -1, .failed_at = -1, .stopped_at = INT64_MAX};
}

static bool has_any(const char *text, const char *const *parts)
{
    while (*parts && !strstr(text, *parts))
        parts++;
    return *parts;
}

static void fail(rc_simulator_log *log, int64_t cycle, const char *cause, const char *text)
{
    if (rc_log_has_failure(log))
        return;
    rc_text quoted = {""};
    rc_build_quote(log->build, text, &quoted);
    rc_error_set(&log->failure, "%s:%s", cause, quoted.text);
    log->failed_at = cycle;
}

static void keep_warning(rc_simulator_log *log, const rc_log_message *message, const char *label)
{
    for (rc_log_message *kept = log->warnings; kept < log->warnings + log->warning_count; kept++)
        if (kept->label == label && kept->place_length == message->place_length &&
            strncmp(kept->text, message->text, message->place_length) == 0) {
            kept->count++;
            return;
        }
    if (log->warning_count == RC_LOG_WARNINGS) {
        log->further_warnings++;
        return;
    }
    rc_log_message *kept = &log->warnings[log->warning_count++];
    *kept = *message;
    kept->label = label;
    kept->count = 1;
}

static void judge_message(rc_simulator_log *log, const rc_log_message *message)
{
    const bool in_reset = message->cycle < log->bench->stimulus.reset_cycles;
    const struct wording *says = &WORDINGS[log->build->simulator == RC_GHDL];
    if (in_reset && log->build->starts_in_any_state) /* which an assertion may well call impossible */
        return;
    if (message->severity == RC_SEVERITY_FATAL) {
        fail(log, message->cycle, says->fatal, message->text);
    } else if (has_any(message->text, CASE_VIOLATIONS)) {
        /* Until reset has given the state a value, a correct design has these too. */
        if (!in_reset && message->cycle != 0)
            keep_warning(log, message, "a unique or priority case is violated");
    } else if (message->severity == RC_SEVERITY_WARNING) {
        keep_warning(log, message, "the design warns");
    } else if (message->severity == RC_SEVERITY_ERROR) {
        if (in_reset || log->bench->ignores_assertions)
            keep_warning(log, message, in_reset ? says->in_reset : says->ignored);
        else
            fail(log, message->cycle, says->error, message->text);
    }
}

static void close_message(rc_simulator_log *log, int64_t cycle)
{
    log->pending.cycle = cycle;
    judge_message(log, &log->pending);
    log->pending.severity = RC_SEVERITY_NONE;
}

/* One that no clock follows is Verilator's $warning, or the simulator's own, or the design's $display. */
static void drop_pending(rc_simulator_log *log)
{
    rc_log_message *message = &log->pending;
    message->text[strcspn(message->text, "\n")] = 0;
    if (message->severity >= RC_SEVERITY_WARNING)
        keep_warning(log, message,
                     message->severity == RC_SEVERITY_WARNING ? "the design warns"
                                                              : "the simulation prints an error");
    message->severity = RC_SEVERITY_NONE;
}

/* The length of "FILE:LINE:" at `text`, or 0. */
static size_t place_length(const char *text)
{
    const size_t file = strcspn(text, ":"), digits = text[file] ? strspn(text + file + 1, "0123456789") : 0;
    return digits && text[file + 1 + digits] == ':' ? file + digits + 2 : 0;
}

/* The design's own unfinished line may come before it. */
static bool start_message(rc_simulator_log *log, const char *line)
{
    const char *earliest = NULL;
    rc_severity severity = RC_SEVERITY_NONE;
    for (size_t i = 0; i < RC_COUNT(LABELS); i++)
        for (const char *at = line; (at = strstr(at, LABELS[i].label));) {
            at += strlen(LABELS[i].label);
            if (place_length(at) && (!earliest || at < earliest)) {
                earliest = at;
                severity = LABELS[i].severity;
            }
        }
    if (!earliest)
        return false;
    drop_pending(log);
    log->pending = (rc_log_message){severity, .place_length = place_length(earliest), .cycle = -1};
    snprintf(log->pending.text, sizeof log->pending.text, "%s", earliest);
    return true;
}

static bool read_icarus_time(rc_simulator_log *log, const char *line)
{
    const char *at = line + strspn(line, " ");
    int64_t time;
    if (at == line || strncmp(at, "Time: ", 6) != 0)
        return false;
    at += 6;
    if (!rc_scan_decimal(&at, INT64_MAX, &time) || !strstr(at, " Scope: "))
        return false;
    if (log->pending.severity ==
        RC_SEVERITY_NONE) /* Its start was lost in a long line, so suppose the worst. */
        log->pending = (rc_log_message){RC_SEVERITY_ERROR, .text = "(its text is lost)"};
    close_message(log,
                  rc_cycle_at(&log->build->harness, &log->edge, time / (log->build->ticks_per_ns / 1000)));
    return true;
}

static bool read_verilator_stop(rc_simulator_log *log, const char *line)
{
    static const char MARKER[] = "@rendercli stop ";
    int64_t cycle;
    if (strncmp(line, MARKER, strlen(MARKER)) != 0)
        return false;
    line += strlen(MARKER);
    if (!rc_scan_decimal(&line, INT64_MAX, &cycle) || *line++ != ' ')
        return false;
    if (log->pending.severity < RC_SEVERITY_ERROR) {
        log->stopped_at = RC_MIN(log->stopped_at, cycle);
        return true;
    }
    for (size_t i = 0; i < log->build->fatal_places.count; i++)
        if (strcmp(log->build->fatal_places.items[i], line) == 0)
            log->pending.severity = RC_SEVERITY_FATAL;
    close_message(log, cycle);
    return true;
}

/* Reads such as "25ns:", and moves *cursor past it. */
static bool scan_picoseconds(const char **cursor, int64_t *out)
{
    static const char *const UNITS[] = {"fs:", "ps:", "ns:", "us:", "ms:"};
    int64_t count, scale = 1;
    if (!rc_scan_decimal(cursor, INT64_MAX, &count))
        return false;
    for (size_t i = 0; i < RC_COUNT(UNITS); i++, scale *= 1000)
        if (strncmp(*cursor, UNITS[i], 3) == 0 && count <= INT64_MAX / scale) {
            *cursor += 3;
            *out = count * scale / 1000;
            return true;
        }
    return false;
}

/* Until reset has given the registers values, a correct design has these too. All count as one warning, as
 * their places are in the library. */
static void note_metavalue(rc_simulator_log *log, rc_log_message *message, const char *text)
{
    if (message->cycle <= log->bench->stimulus.reset_cycles)
        return;
    message->place_length = 0;
    snprintf(message->text, sizeof message->text, "%s", text);
    keep_warning(log, message, "arithmetic has an unknown operand, which may give a known but wrong result,");
}

static bool read_ghdl_message(rc_simulator_log *log, const char *line)
{
    static const char *const SEVERITIES[] = {" note): ", " warning): ", " error): ", " failure): "};
    const char *place_end = line, *at;
    int64_t time;
    for (;; place_end++) { /* The design's own unfinished line may come before it. */
        if (!(place_end = strstr(place_end, ":@")))
            return false;
        at = place_end + 2;
        if (scan_picoseconds(&at, &time) && *at == '(')
            break;
    }
    const char *text = strstr(at, "): ");
    text = text ? text + strlen("): ") : at;
    rc_log_message message = {RC_SEVERITY_ERROR, .place_length = (size_t)(place_end - line),
                              .cycle = rc_cycle_at(&log->build->harness, &log->edge, time)};
    for (size_t i = 0; i < RC_COUNT(SEVERITIES); i++)
        if (memmem(at, (size_t)(text - at), SEVERITIES[i], strlen(SEVERITIES[i])))
            message.severity = (rc_severity)(RC_SEVERITY_INFO + i);
    snprintf(message.text, sizeof message.text, "%.*s: %s", (int)message.place_length, line, text);
    if (strcmp(text, "@rendercli end") == 0)
        log->ended = true;
    else if (message.severity == RC_SEVERITY_WARNING && has_any(text, METAVALUES))
        note_metavalue(log, &message, text);
    else
        judge_message(log, &message);
    return true;
}

/* GHDL ends at a failed check, such as of a range. Its first line says which, and others follow. */
static bool read_ghdl_error(rc_simulator_log *log, const char *line)
{
    const char *error = strstr(line, ":error: ");
    if (error && !log->ended && !log->crashed)
        snprintf(log->last_error, sizeof log->last_error, "%s%s%s", error + strlen(":error: "),
                 strstr(error, "cannot open file") ? "; paths start in " : "",
                 strstr(error, "cannot open file") ? log->bench->directory : "");
    log->crashed |= error != NULL;
    return error;
}

/* The design's own unfinished line may come before them. */
static bool read_driver_notes(rc_simulator_log *log, const char *line)
{
    static const char EDGE[] = "@rendercli edge ";
    const char *at = strstr(line, EDGE);
    int64_t cycle, time;
    at = at ? at + strlen(EDGE) : "";
    if (rc_scan_decimal(&at, INT64_MAX / 4, &cycle) && *at++ == ' ' &&
        rc_scan_decimal(&at, INT64_MAX / 4, &time)) {
        const rc_known_edge before = log->edge;
        const bool follows = before.time > 0 && cycle > before.cycle;
        log->edge = (rc_known_edge){
            cycle, time, follows ? (double)(time - before.time) / (double)(cycle - before.cycle) : 0};
        return true;
    }
    if (!strstr(line, "@rendercli still"))
        return false;
    if (!rc_log_has_failure(log))
        rc_error_set(&log->failure,
                     "the clock, %s, has had no edge for %d periods of the slowest of \"clocks\"; is it made "
                     "by a stub, or held by a reset?",
                     log->bench->stimulus.clock->valuestring, RC_STILL_PERIODS * RC_STILL_WAITS);
    return true;
}

/* Icarus pads a name that is shorter than its vector. */
static bool read_opened_file(const rc_simulator_log *log, const char *line)
{
    const char *mode = strstr(line, RC_OPENS_MARKER);
    if (!mode)
        return false;
    mode += strlen(RC_OPENS_MARKER);
    const char *name = strchrnul(mode, ' ');
    const bool only_reads = *mode == 'r' && !memchr(mode, '+', (size_t)(name - mode));
    name += strspn(name, " ");
    name += strncmp(name, "./", 2) == 0 ? 2 : 0;
    rc_text path = {""};
    if (*name != '/')
        rc_text_append(&path, "%s/", log->bench->directory);
    rc_text_append(&path, "%s", name);
    if (strncmp(name, "/dev/", 5) != 0)
        rc_dependencies_note(only_reads ? RC_DEPENDS_ON_FILE : RC_WRITES_FILE, path.text);
    return true;
}

static bool has_no_words(const char *text)
{
    while (text && *(text += strspn(text, " \t\r\n\f"))) {
        if (strncmp(text, "//", 2) == 0)
            text = strchr(text, '\n');
        else if (strncmp(text, "/*", 2) == 0)
            text = strstr(text + 2, "*/"), text = text ? text + 2 : NULL;
        else
            return false;
    }
    return true;
}

/* Icarus says of an empty file only what it says of a short one: "$readmemh(FILE): Not enough words". */
static bool names_empty_file(const rc_simulator_log *log, const char *call)
{
    const char *name = strchr(call, '('), *end = strstr(call, "): Not enough words"), *path, *text;
    if (!name || !end || end < name++)
        return false;
    rc_arena arena = {0};
    rc_error ignored;
    const bool empty =
        rc_arena_printf(&arena, &path, &ignored, "%s/%.*s", *name == '/' ? "" : log->bench->directory,
                        (int)(end - name), name) == RC_OK &&
        rc_file_read_text(&arena, path, MAX_MEMORY_FILE, &text, &ignored) == RC_OK && has_no_words(text);
    rc_arena_free(&arena);
    return empty;
}

static bool read_memory_fault(rc_simulator_log *log, const char *line)
{
    static const char *const FAULTS[] = {"ERROR", "FATAL", "%Error", "not found", "Too many words", NULL};
    const char *call = strstr(line, "$readmem");
    if (!call || strstr(line, "Assertion failed"))
        return false;
    if (!has_any(line, FAULTS) && !names_empty_file(log, call))
        return has_any(line, HARMLESS);
    rc_text cause = {""};
    rc_text_append(&cause, "a memory file is missing, malformed, empty or too long (paths start in %s)",
                   log->bench->directory);
    fail(log, -1, cause.text, line);
    return true;
}

/* Verilog had no $error, so older designs say it with $display. */
static bool displays_error(const char *line)
{
    line += strspn(line, " \t*[");
    return (strncasecmp(line, "error", 5) == 0 || strncasecmp(line, "fatal", 5) == 0) &&
           !isalnum((unsigned char)line[5]) && line[5] != '_' && line[5 + strspn(line + 5, " ")] != '=';
}

static void read_line(rc_simulator_log *log, const char *line)
{
    const bool icarus = log->build->simulator == RC_ICARUS, ghdl = log->build->simulator == RC_GHDL;
    if (!line[0] || read_driver_notes(log, line) || read_opened_file(log, line))
        return;
    if (ghdl ? read_ghdl_message(log, line) || read_ghdl_error(log, line)
             : (icarus ? read_icarus_time : read_verilator_stop)(log, line) || read_memory_fault(log, line))
        return;
    const bool starts = !ghdl && start_message(log, line), displayed = !starts && displays_error(line);
    if (displayed) {
        rc_log_message message = {.cycle = -1};
        snprintf(message.text, sizeof message.text, "%s", line);
        keep_warning(log, &message, "the simulation prints an error");
    }
    const size_t used = strlen(log->pending.text), length = strlen(line);
    if (!starts && log->pending.severity != RC_SEVERITY_NONE && used + length + 2 <= sizeof log->pending.text)
        memcpy(stpcpy(log->pending.text + used, "\n"), line, length + 1);
    const bool error =
        displayed || strstr(line, "%Error") || (starts && log->pending.severity >= RC_SEVERITY_ERROR);
    memcpy(error ? log->last_error : log->last_line, line, length + 1);
}

void rc_log_add(rc_simulator_log *log, const char *text, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        if (text[i] != '\n')
            log->line[log->line_length++] = (char)(text[i] ? text[i] : ' ');
        if (text[i] != '\n' && log->line_length + 1 < sizeof log->line)
            continue;
        log->line[log->line_length] = 0;
        log->line_length = 0;
        read_line(log, log->line);
    }
}

void rc_log_warn(rc_simulator_log *log, int64_t end, const rc_warnings *warnings)
{
    drop_pending(log);
    for (const rc_log_message *message = log->warnings; message < log->warnings + log->warning_count;
         message++) {
        if (message->cycle >= end)
            continue;
        rc_text text = {""};
        rc_text_append(&text, "%s", message->label);
        if (message->cycle >= 0)
            rc_text_append(&text, " at clock %" PRId64, message->cycle);
        if (message->count > 1)
            rc_text_append(&text, " (%" PRId64 " times in all)", message->count);
        rc_text_append(&text, ":");
        rc_build_quote(log->build, message->text, &text);
        rc_warn(warnings, "%s", text.text);
    }
    if (log->further_warnings)
        rc_warn(warnings, "the design has %" PRId64 " more warnings, from other places",
                log->further_warnings);
    log->warning_count = 0;
    log->further_warnings = 0;
}
