#include "core/capture/dump/input.h"

#include "core/base/numbers.h"
#include "core/base/parallel.h"
#include "core/base/path.h"
#include "core/base/scratch.h"

#include <endian.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 300, MAGIC_SIZE = 9, LARGE_PIPE = 1 << 20 };

/* An FST file starts with its header block of 329 bytes, or with the block that wraps a compressed one. */
static bool is_fst(const char *start, size_t size)
{
    return size >= MAGIC_SIZE &&
           (memcmp(start, "\0\0\0\0\0\0\0\x01\x49", MAGIC_SIZE) == 0 || memcmp(start, "\xfe\0\0", 3) == 0);
}

static rc_status refuse_other_formats(const char *path, const char *start, size_t size, rc_error *err)
{
    static const struct {
        const char *magic, *ending, *what;
    } FORMATS[] = {
        {"\x1f\x8b", NULL, "is compressed by gzip; pipe it through zcat, and give --dump -"},
        {"\xfd\x37zXZ", NULL, "is compressed by xz; pipe it through xzcat, and give --dump -"},
        {"\x28\xb5\x2f\xfd", NULL, "is compressed by zstd; pipe it through zstdcat, and give --dump -"},
        {"BZh", NULL, "is compressed by bzip2; pipe it through bzcat, and give --dump -"},
        {"\xff\xfe", NULL, "is UTF-16; save it as UTF-8"},
        {"GHDLwave", NULL, "is a GHW file; run GHDL with --vcd or --fst"},
        {NULL, ".fsdb", "is an FSDB file; convert it with fsdb2vcd"},
        {NULL, ".vpd", "is a VPD file; convert it with vpd2vcd"},
        {NULL, ".wlf", "is a WLF file; convert it with wlf2vcd"},
        {NULL, ".wdb", "is Vivado's own database; write a VCD with open_vcd and log_vcd"},
    };
    if (is_fst(start, size))
        return rc_bad_input(err, "%s: is FST, which can be read only from a file; pipe in fst2vcd's output",
                            path);
    for (size_t i = 0; i < RC_COUNT(FORMATS); i++) {
        const char *magic = FORMATS[i].magic, *ending = FORMATS[i].ending;
        if (magic ? size >= strlen(magic) && memcmp(start, magic, strlen(magic)) == 0
                  : rc_path_ends_with(path, ending))
            return rc_bad_input(err, "%s: %s", path, FORMATS[i].what);
    }
    return RC_OK;
}

rc_status rc_dump_refuse_misplaced(const char *path, rc_error *err)
{
    if (!rc_path_ends_with_any(path, (const char *const[]){".vcd", ".fst", NULL}))
        return RC_OK;
    return rc_bad_input(err, "%s: is a waveform dump; rendercli init DIR --dump FILE writes a bench for it",
                        path);
}

bool rc_dump_is_file(const char *path)
{
    struct stat info;
    return stat(path, &info) == 0 && S_ISREG(info.st_mode);
}

static void close_descriptor(void *input)
{
    close(((rc_dump_input *)input)->descriptor);
}

/* fst2vcd never ends on some files that are cut short. Each block has a type and then its own length. */
static bool has_whole_blocks(int descriptor)
{
    const uint64_t size = (uint64_t)lseek(descriptor, 0, SEEK_END);
    uint64_t at = 0;
    for (uint64_t length; pread(descriptor, &length, sizeof length, (off_t)at + 1) == sizeof length;) {
        length = be64toh(length);
        if (length < sizeof length || length >= size - at)
            return false;
        at += 1 + length;
    }
    return at == size;
}

static rc_status start_converter(rc_arena *arena, rc_dump_input *input, rc_error *err)
{
    const char *scratch, *path;
    if (!has_whole_blocks(input->descriptor))
        return rc_environment_error(
            err, "%s: is cut short, or was not closed; did the simulator end by itself?", input->path);
    RC_TRY(rc_scratch_create(arena, &scratch, err));
    /* It keeps temporary files beside its input, and has a standard input of its own. */
    char whole[PATH_MAX];
    if (!realpath(input->path, whole))
        return rc_bad_input(err, "%s: cannot read: %s", input->path, strerror(errno));
    RC_TRY(rc_scratch_link(scratch, "dump.fst", whole, err));
    RC_TRY(rc_path_join(arena, scratch, "dump.fst", &path, err));
    const rc_launch launch = {.argv = (const char *const[]){"fst2vcd", "-f", path, "-o", "/dev/fd/3", NULL},
                              .directory = scratch,
                              .scratch = scratch,
                              .advice = "FST is read through GTKWave's fst2vcd (Debian: gtkwave)"};
    RC_TRY(rc_process_start(arena, &launch, &input->converter, err));
    fcntl(input->converter->data, F_SETPIPE_SZ, LARGE_PIPE);
    return RC_OK;
}

rc_status rc_dump_input_open(rc_arena *arena, const char *path, double timeout, const rc_progress *progress,
                             rc_dump_input **out, rc_error *err)
{
    rc_dump_input *input;
    RC_NEW(arena, input, 1, err);
    *out = input;
    *input = (rc_dump_input){path, progress, timeout > 0 ? timeout : PATIENCE_SECONDS, rc_wall_seconds(),
                             .is_pipe = !rc_dump_is_file(path)};
    /* A socket cannot be opened again by name, and a named pipe may have no writer yet. */
    input->descriptor = input->is_pipe && strcmp(path, "/dev/stdin") == 0
                            ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                            : open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (input->descriptor < 0)
        return rc_bad_input(err, "%s: cannot read: %s", path, strerror(errno));
    RC_TRY(rc_arena_defer(arena, close_descriptor, input, err));
    char start[MAGIC_SIZE];
    const ssize_t size = pread(input->descriptor, start, sizeof start, 0);
    return size > 0 && is_fst(start, (size_t)size) ? start_converter(arena, input, err) : RC_OK;
}

static void read_complaint(rc_dump_input *input)
{
    char text[1024];
    const ssize_t size = read(input->converter->log, text, sizeof text);
    rc_text_append(&input->complaint, "%.*s", (int)RC_MAX(size, 0), text);
}

static rc_status check_converter(rc_dump_input *input, rc_error *err)
{
    siginfo_t ended;
    waitid(P_PID, (id_t)input->converter->pid, &ended, WEXITED | WNOWAIT);
    read_complaint(input);
    rc_process_stop(input->converter);
    if (input->converter->status == 0)
        return RC_OK;
    return rc_environment_error(
        err,
        "%s: fst2vcd cannot read it, so it is cut short or damaged; did the simulator "
        "end by itself? %.*s",
        input->path, (int)strcspn(input->complaint.text, "\n"), input->complaint.text);
}

rc_status rc_dump_input_read(rc_dump_input *input, char *bytes, size_t capacity, size_t *count, rc_error *err)
{
    *count = 0;
    if (rc_progress_cancelled(input->progress))
        return rc_interrupted(err);
    struct pollfd pipes[] = {{input->converter ? input->converter->data : input->descriptor, POLLIN, 0},
                             {input->converter ? input->converter->log : -1, POLLIN, 0}};
    poll(pipes, RC_COUNT(pipes), RC_POLL_MS);
    if (input->converter && pipes[1].revents & POLLIN)
        read_complaint(input);
    if (!pipes[0].revents)
        return rc_wall_seconds() - input->heard < input->patience
                   ? RC_OK
                   : rc_environment_error(err,
                                          "%s: timed out: nothing came for %g s; is the simulator running?",
                                          input->path, input->patience);
    const ssize_t got = read(pipes[0].fd, bytes, capacity);
    if (got < 0)
        return errno == EAGAIN || errno == EINTR
                   ? RC_OK
                   : rc_bad_input(err, "%s: cannot read: %s", input->path, strerror(errno));
    if (!input->started)
        RC_TRY(refuse_other_formats(input->path, bytes, (size_t)got, err));
    *count = (size_t)got;
    input->heard = rc_wall_seconds();
    input->started = true;
    input->ended = got == 0;
    return input->ended && input->converter ? check_converter(input, err) : RC_OK;
}
