#include "core/base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    DATA_DESCRIPTOR = 3,
    LIFELINE_DESCRIPTOR,
    DESCRIPTORS = RC_FIRST_FEED_DESCRIPTOR + RC_MAX_FEED_PIPES,
    FIXED_PIPES = 4,
    CHUNK = 1 << 16,
    FEW_BYTES = 256,
    MAX_PRINTED = 1 << 28,
    DEEP_STACK = 1 << 30
};

static void close_pipe(int *end)
{
    if (*end >= 0)
        close(*end);
    *end = -1;
}

void rc_process_stop(rc_process *process)
{
    if (process->pid > 0) {
        kill(-process->pid, SIGKILL);
        while (waitpid(process->pid, &process->status, 0) < 0 && errno == EINTR)
            continue;
        /* The log closes when the last of its children has gone, and can no longer write scratch files. */
        char rest[4096];
        while (poll(&(struct pollfd){process->log, POLLIN, 0}, 1, 10 * RC_POLL_MS) > 0 &&
               read(process->log, rest, sizeof rest) > 0)
            continue;
    }
    process->pid = 0;
    close_pipe(&process->input);
    close_pipe(&process->log);
    close_pipe(&process->data);
    close_pipe(&process->lifeline);
    for (int i = 0; i < RC_MAX_FEED_PIPES; i++)
        close_pipe(&process->feeds[i]);
}

static void release(void *process)
{
    rc_process_stop(process);
}

/* The child's end is moved clear of the descriptors that it will be copied to. */
static bool open_pipe(int *ours, int *theirs, bool we_write)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return false;
    *ours = ends[we_write];
    *theirs = fcntl(ends[!we_write], F_DUPFD_CLOEXEC, DESCRIPTORS);
    close(ends[!we_write]);
    return *theirs >= 0;
}

static bool is_replaced(const char *setting)
{
    /* A make that runs us must not steer the make that Verilator runs. */
    static const char *const NAMES[] = {"TMPDIR=", "TMP=", "MAKEFLAGS=", "MFLAGS=", "MAKELEVEL=", NULL};
    for (const char *const *name = NAMES; *name; name++)
        if (strncmp(setting, *name, strlen(*name)) == 0)
            return true;
    return false;
}

static rc_status make_environment(rc_arena *arena, const char *scratch, const char ***out, rc_error *err)
{
    RC_LIST(const char *) settings = {0};
    for (char **setting = environ; *setting; setting++)
        if (!is_replaced(*setting))
            RC_PUSH(arena, settings, *setting, err);
    const char *temporary;
    RC_TRY(rc_arena_printf(arena, &temporary, err, "TMPDIR=%s", scratch));
    RC_PUSH(arena, settings, temporary, err);
    RC_PUSH(arena, settings, NULL, err);
    *out = settings.items;
    return RC_OK;
}

/* Returns 0 or an errno. */
static int spawn(const rc_launch *launch, const int *theirs, const char **environment, pid_t *pid)
{
    /* A relative path would mean something else in the child's folder. */
    char resolved[PATH_MAX];
    const char *program = launch->argv[0];
    if (strchr(program, '/') && program[0] != '/' && !(program = realpath(program, resolved)))
        return errno;

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, theirs[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, theirs[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, theirs[1], STDERR_FILENO);
    posix_spawn_file_actions_adddup2(&actions, theirs[2], DATA_DESCRIPTOR);
    posix_spawn_file_actions_adddup2(&actions, theirs[3], LIFELINE_DESCRIPTOR);
    for (int i = 0; i < launch->feed_count; i++)
        posix_spawn_file_actions_adddup2(&actions, theirs[FIXED_PIPES + i], RC_FIRST_FEED_DESCRIPTOR + i);
    posix_spawn_file_actions_addchdir_np(&actions, launch->directory);

    /* A group of its own lets one kill reach the compilers that it starts. */
    posix_spawnattr_t attributes;
    sigset_t defaults;
    sigemptyset(&defaults);
    sigaddset(&defaults, SIGPIPE);
    sigaddset(&defaults, SIGXFSZ); /* the compilers do not check their writes */
    posix_spawnattr_init(&attributes);
    sigset_t blocked;
    sigemptyset(&blocked);
    posix_spawnattr_setsigmask(&attributes, &blocked);
    posix_spawnattr_setsigdefault(&attributes, &defaults);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);

    const int cause = posix_spawnp(pid, program, &actions, &attributes, (char *const *)launch->argv,
                                   (char *const *)environment);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return cause;
}

/* The kernel kills the group when our end of the pipe closes, which it does even if we get SIGKILL. */
static void tie_lifeline(int theirs, pid_t group)
{
    fcntl(theirs, F_SETOWN, -group);
    fcntl(theirs, F_SETSIG, SIGKILL);
    fcntl(theirs, F_SETFL, O_ASYNC);
}

static void deepen_stack(pid_t pid)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_STACK, &limit) != 0 || limit.rlim_cur >= DEEP_STACK)
        return;
    limit.rlim_cur = limit.rlim_max < DEEP_STACK ? limit.rlim_max : DEEP_STACK;
    prlimit(pid, RLIMIT_STACK, &limit, NULL);
}

rc_status rc_process_start(rc_arena *arena, const rc_launch *launch, rc_process **out, rc_error *err)
{
    const char **environment;
    rc_process *process;
    RC_TRY(make_environment(arena, launch->scratch, &environment, err));
    RC_NEW(arena, process, 1, err);
    *process = (rc_process){.input = -1, .log = -1, .data = -1, .lifeline = -1};
    memset(process->feeds, -1, sizeof process->feeds);
    RC_TRY(rc_arena_defer(arena, release, process, err));

    int theirs[FIXED_PIPES + RC_MAX_FEED_PIPES];
    memset(theirs, -1, sizeof theirs);
    bool piped =
        open_pipe(&process->input, &theirs[0], true) && open_pipe(&process->log, &theirs[1], false) &&
        open_pipe(&process->data, &theirs[2], false) && open_pipe(&process->lifeline, &theirs[3], true);
    for (int i = 0; i < launch->feed_count; i++)
        piped = piped && open_pipe(&process->feeds[i], &theirs[FIXED_PIPES + i], true) &&
                fcntl(process->feeds[i], F_SETFL, O_NONBLOCK) == 0;
    const int cause = piped ? spawn(launch, theirs, environment, &process->pid) : errno;
    if (cause == 0)
        tie_lifeline(theirs[3], process->pid);
    if (cause == 0 && launch->deep_stack)
        deepen_stack(process->pid);
    for (int i = 0; i < FIXED_PIPES + RC_MAX_FEED_PIPES; i++)
        close_pipe(&theirs[i]);
    *out = process;
    if (cause == 0)
        return RC_OK;
    process->pid = 0;
    return rc_environment_error(err, "%s: cannot run: %s%s%s", launch->argv[0], strerror(cause),
                                piped ? "; " : "", piped ? launch->advice : "");
}

/* Its children may live on, and keep the log open. */
static bool was_killed(const rc_process *process)
{
    siginfo_t ended = {0};
    waitid(P_PID, (id_t)process->pid, &ended, WEXITED | WNOWAIT | WNOHANG);
    return ended.si_pid != 0 && ended.si_code != CLD_EXITED;
}

double rc_process_cpu_seconds(const rc_process *process)
{
    clockid_t clock;
    struct timespec used = {0};
    if (process->pid > 0 && clock_getcpuclockid(process->pid, &clock) == 0)
        clock_gettime(clock, &used);
    return (double)used.tv_sec + 1e-9 * (double)used.tv_nsec;
}

rc_status rc_process_run(rc_arena *arena, const rc_launch *launch, const rc_progress *progress,
                         const char **printed, bool *succeeded, rc_error *err)
{
    rc_process *process;
    RC_TRY(rc_process_start(arena, launch, &process, err));
    close_pipe(&process->input);
    char *text = NULL;
    size_t size = 0, capacity = 0;
    for (ssize_t got = -1; got != 0;) {
        if (rc_progress_cancelled(progress))
            return rc_interrupted(err);
        rc_progress_report(progress, 0, 1); /* so that a long compile can be seen to be alive */
        if (size > MAX_PRINTED)
            return rc_environment_error(err, "%s: prints without end", launch->argv[0]);
        if (size + CHUNK >= capacity) {
            capacity = 2 * (size + CHUNK);
            text = rc_arena_resize(arena, text, capacity, 1);
        }
        if (!text)
            return rc_out_of_memory(err);
        if (poll(&(struct pollfd){process->log, POLLIN, 0}, 1, RC_POLL_MS) > 0)
            got = read(process->log, text + size, CHUNK);
        else if (was_killed(process))
            break;
        size += got > 0 ? (size_t)got : 0;
        if (got > 0 && got < FEW_BYTES) /* GHDL prints a memory letter by letter; do not wake for each */
            poll(NULL, 0, 1);
        got = got ? -1 : 0;
    }
    text[size] = 0;
    *printed = text;
    /* It may close its output a moment before it exits. */
    siginfo_t ended;
    waitid(P_PID, (id_t)process->pid, &ended, WEXITED | WNOWAIT);
    rc_process_stop(process);
    *succeeded = process->status == 0;
    if (rc_progress_cancelled(progress))
        return rc_interrupted(err);
    if (WIFSIGNALED(process->status) && WTERMSIG(process->status) != SIGSEGV &&
        WTERMSIG(process->status) != SIGABRT)
        return rc_environment_error(err, "%s: was ended from outside (%s)", launch->argv[0],
                                    strsignal(WTERMSIG(process->status)));
    return RC_OK;
}
