#include "cli/watch.h"

#include "cli/console.h"
#include "cli/watched_files.h"
#include "core/base/dependencies.h"
#include "core/base/numbers.h"
#include "core/base/parallel.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* Files must also be still for one pause, as saving may take several steps. With many files the pause grows,
 * so that looking takes a small share of a core. */
enum { PAUSE_MS = 40, PAUSES_PER_LOOK = 20 };

typedef struct watcher {
    watched_files files;
    int list; /* in which a run names its files */
    off_t taken;
    pid_t run; /* 0 between runs */
    bool is_stopping;
} watcher;

static rc_status cannot_watch(rc_error *err)
{
    return rc_environment_error(err, "rendercli: --watch: %s", strerror(errno));
}

static rc_status take_names(watcher *w, rc_error *err)
{
    char text[1 << 16];
    for (ssize_t got;
         (got = pread(w->list, text, sizeof text, w->taken)) > 0 && memchr(text, 0, (size_t)got);)
        for (const char *record = text, *end; (end = memchr(record, 0, (size_t)(text + got - record)));
             record = end + 1) {
            RC_TRY(watched_files_add(&w->files, record, err));
            w->taken += end + 1 - record;
        }
    return RC_OK;
}

static void stop_run(watcher *w)
{
    if (w->run && !w->is_stopping)
        kill(w->run, SIGTERM);
    w->is_stopping = true;
}

static void say_end(watcher *w, int status)
{
    w->files.is_whole = WIFEXITED(status) && WEXITSTATUS(status) <= RC_MISMATCH;
    if (w->is_stopping || console_is_interrupted())
        return;
    rc_text end = {""};
    if (WIFEXITED(status))
        rc_text_append(&end, "exit status %d", WEXITSTATUS(status));
    else
        rc_text_append(&end, "the run was ended (%s)", strsignal(WTERMSIG(status)));
    const int count = watched_files_count(&w->files);
    console_say("%s; watching %d file%s until Ctrl-C", end.text, count, plural(count));
}

/* Returns when the run has ended, and either a change has settled or a signal has come. A run whose files
 * change is out of date, and is stopped. */
static rc_status wait_for_change(watcher *w, rc_error *err)
{
    rc_checksum before = {0}, state;
    for (int pause = PAUSE_MS;; before = state) {
        poll(NULL, 0, pause);
        const double started = rc_thread_cpu_ms();
        int status;
        const bool ended = w->run && waitpid(w->run, &status, WNOHANG) == w->run;
        RC_TRY(take_names(w, err));
        if (ended) {
            w->run = 0;
            say_end(w, status);
        }
        const char *changed = watched_files_find_change(&w->files, &state);
        const bool settled = changed && memcmp(&state, &before, sizeof state) == 0;
        pause = (int)RC_CLAMP(PAUSES_PER_LOOK * (rc_thread_cpu_ms() - started), PAUSE_MS, 2000.0);
        if (!settled && !console_is_interrupted() && !(w->is_stopping && !changed))
            continue;
        stop_run(w);
        if (w->run)
            continue;
        if (!console_is_interrupted())
            console_say("\n%s has changed", changed ? changed : "a file");
        return RC_OK;
    }
}

static rc_status start_run(watcher *w, const options *given, rc_error *err)
{
    RC_TRY(watched_files_start_run(&w->files, err));
    w->taken = 0;
    w->is_stopping = false;
    if (ftruncate(w->list, 0) != 0 || (w->run = fork()) < 0)
        return cannot_watch(err);
    if (w->run)
        return RC_OK;
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    rc_dependencies_start(w->list);
    /* These may be too broken to get as far as the list of inputs. */
    const char *const named[] = {given->operands[0], given->scene.camera, given->scene.rtl,
                                 given->golden,      given->mask,         given->dump};
    for (size_t i = 0; i < RC_COUNT(named); i++)
        rc_dependencies_note(RC_DEPENDS_ON_FILE, named[i]);
    return RC_OK;
}

static bool is_stream(const char *path)
{
    struct stat info;
    return path && (strcmp(path, "-") == 0 ||
                    (stat(path, &info) == 0 && !S_ISREG(info.st_mode) && !S_ISDIR(info.st_mode)));
}

rc_status watch(const options *given, bool *is_run, rc_error *err)
{
    *is_run = false;
    if (given->given & FLAG_UPDATE)
        return rc_bad_input(err,
                            "rendercli: --watch with --update would approve every edit unseen; drop one");
    if (is_stream(given->operands[0]) || is_stream(given->dump))
        return rc_bad_input(err, "%s: --watch reads it again, so it must be a file, not a pipe",
                            is_stream(given->dump) ? given->dump : given->operands[0]);
    watcher w = {.list = memfd_create("dependencies", MFD_CLOEXEC)};
    if (w.list < 0 || fcntl(w.list, F_SETFL, O_APPEND) != 0)
        return cannot_watch(err);
    console_catch_signals();
    rc_status status = RC_OK;
    while (status == RC_OK && !*is_run && !console_is_interrupted()) {
        status = start_run(&w, given, err);
        *is_run = status == RC_OK && !w.run;
        if (status == RC_OK && w.run)
            status = wait_for_change(&w, err);
    }
    rc_arena_free(&w.files.arena);
    return status;
}
