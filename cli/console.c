#include "cli/console.h"

#include "core/base/file.h"
#include "core/base/parallel.h"

#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static atomic_int caught_signal;
static rc_warning_list *warnings;

static struct {
    bool terminal, showing;
    double started, shown, interval;
} status_line;

void console_say(const char *format, ...)
{
    flockfile(stderr);
    if (status_line.showing)
        fputs("\r\033[K", stderr);
    status_line.showing = false;
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    funlockfile(stderr);
}

void console_say_lines(const char *prefix, const char *text)
{
    for (const char *end; *text; text = end + (*end != 0)) {
        end = strchrnul(text, '\n');
        console_say("%s%.*s", prefix, (int)(end - text), text);
    }
}

rc_status console_open(rc_arena *arena, rc_error *err)
{
    return rc_warning_list_create(arena, &warnings, err);
}

rc_warning_list *console_warning_list(void)
{
    return warnings;
}

static void print_warning(void *context, const char *message)
{
    (void)context;
    if (rc_warning_list_add(warnings, message))
        console_say("warning: %s", message);
}

const rc_warnings console_warnings = {print_warning, NULL};

static void show_progress(void *context, double done, int total)
{
    (void)context;
    const double now = rc_wall_seconds();
    /* What comes before the first pixel, such as a build, says nothing of the pace. */
    if (done <= 0)
        status_line.started = status_line.shown = now;
    if (status_line.interval == 0 || done <= 0 || now - status_line.shown < status_line.interval)
        return;
    status_line.shown = now;
    const int left = (int)((now - status_line.started) * (total - done) / done + 0.999);
    flockfile(stderr);
    fprintf(stderr, "%s%d of %d frames, %d%%, %d:%02d left%s", status_line.terminal ? "\r" : "", (int)done,
            total, (int)(100 * done / total), left / 60, left % 60, status_line.terminal ? "\033[K" : "\n");
    status_line.showing = status_line.terminal;
    funlockfile(stderr);
}

static void note_signal(int number)
{
    if (number != SIGALRM)
        caught_signal = number;
    alarm(1); /* for rc_file_heed_alarm() */
}

void console_catch_signals(void)
{
    static const int STOPPING[] = {SIGINT, SIGTERM, SIGHUP, SIGALRM};
    for (size_t i = 0; i < sizeof STOPPING / sizeof *STOPPING; i++) {
        /* Without SA_RESTART, so that a write to a stalled pipe ends too. Under nohup, SIGHUP stays ignored.
         */
        struct sigaction before;
        sigaction(STOPPING[i], &(struct sigaction){.sa_handler = note_signal}, &before);
        if (STOPPING[i] == SIGHUP && before.sa_handler == SIG_IGN)
            signal(SIGHUP, SIG_IGN);
    }
    rc_file_heed_alarm(false);
}

bool console_is_interrupted(void)
{
    return caught_signal != 0;
}

rc_progress console_progress(double log_seconds)
{
    console_catch_signals();
    status_line.terminal = isatty(STDERR_FILENO);
    status_line.interval = status_line.terminal ? 0.1 : log_seconds;
    status_line.started = status_line.shown = rc_wall_seconds();
    return (rc_progress){show_progress, NULL, &caught_signal};
}

void console_pass_on_signal(void)
{
    if (caught_signal) {
        signal(caught_signal, SIG_DFL);
        raise(caught_signal);
    }
}
