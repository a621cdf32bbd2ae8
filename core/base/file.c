#include "core/base/file.h"

#include "core/base/path.h"
#include "core/base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A pipe or a device may have no end, which shows only once all that it gave is in memory. */
enum { MAX_STREAM_SIZE = 128 << 20, WAIT_FOR_WRITER_MS = 500, MAX_LINKS = 40 };

static rc_status too_large(const char *path, size_t limit, rc_error *err)
{
    return rc_bad_input(err, "%s: the file is larger than the limit of %zu MiB", path, limit >> 20);
}

static rc_status read_stream(rc_arena *arena, FILE *file, const char *path, size_t limit, rc_bytes *out,
                             rc_error *err)
{
    struct stat info = {0};
    size_t capacity = fstat(fileno(file), &info) == 0 ? (size_t)info.st_size : 0;
    if (!S_ISREG(info.st_mode) && limit > MAX_STREAM_SIZE)
        limit = MAX_STREAM_SIZE;
    if (S_ISFIFO(info.st_mode) && poll(&(struct pollfd){fileno(file), POLLIN, 0}, 1, WAIT_FOR_WRITER_MS) < 0)
        return rc_bad_input(err, "%s: cannot read: %s", path, strerror(errno));
    fcntl(fileno(file), F_SETFL, 0);
    if (capacity > limit)
        return too_large(path, limit, err);

    uint8_t *data = NULL;
    size_t size = 0;
    /* A pipe has no size beforehand, so read until a read comes up short. */
    for (capacity += 1;; capacity = capacity > limit / 2 ? limit + 1 : capacity * 2) {
        data = rc_arena_resize(arena, data, capacity, 1);
        if (!data)
            return rc_out_of_memory(err);
        size += fread(data + size, 1, capacity - size, file);
        if (size < capacity)
            break;
        if (size > limit)
            return too_large(path, limit, err);
    }
    if (ferror(file))
        return rc_bad_input(err, "%s: cannot read: %s", path, strerror(errno));
    if (S_ISFIFO(info.st_mode) && size == 0)
        return rc_bad_input(err, "%s: nothing was written to this pipe; start its writer first", path);
    data[size] = 0;
    *out = (rc_bytes){data, size};
    return RC_OK;
}

rc_status rc_file_read(rc_arena *arena, const char *path, size_t limit, rc_bytes *out, rc_error *err)
{
    /* Otherwise a pipe with no writer would be waited for without end. */
    const int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "rb");
    if (!file)
        return rc_bad_input(err, "%s: cannot read: %s", path, strerror(errno));
    const rc_status status = read_stream(arena, file, path, limit, out, err);
    fclose(file);
    return status;
}

rc_status rc_file_read_text(rc_arena *arena, const char *path, size_t limit, const char **out, rc_error *err)
{
    rc_bytes bytes;
    RC_TRY(rc_file_read(arena, path, limit, &bytes, err));
    const char *text = (const char *)bytes.data;
    if (strlen(text) != bytes.size)
        return rc_bad_input(err, "%s: has NUL bytes, so it is UTF-16 or not text; save it as UTF-8", path);
    *out = strncmp(text, "\xef\xbb\xbf", 3) == 0 ? text + 3 : text;
    return RC_OK;
}

void rc_file_add_to_checksum(const char *path, rc_checksum *checksum)
{
    struct stat info;
    FILE *file = stat(path, &info) == 0 && S_ISREG(info.st_mode) ? fopen(path, "rbe") : NULL;
    if (!file)
        return;
    char block[1 << 16];
    while (!feof(file) && !ferror(file))
        rc_checksum_add(checksum, block, fread(block, 1, sizeof block, file));
    fclose(file);
}

static rc_status cannot_write(const char *path, rc_error *err)
{
    return rc_environment_error(err, "%s: cannot write: %s", path, strerror(errno));
}

static bool has_picture_ending(const char *path)
{
    static const char *const ENDINGS[] = {".png", ".apng", ".vcd", ".fst", ".gtkw", NULL};
    return rc_path_ends_with_any(path, ENDINGS);
}

/* A device, a pipe or a link, such as /dev/stdout, must be written to and not replaced. But one with the name
 * of a picture or a waveform may lead to a golden or an input that this run knows nothing of. */
static bool is_replaceable(const char *path)
{
    struct stat info;
    return (has_picture_ending(path) ? stat : lstat)(path, &info) != 0 || S_ISREG(info.st_mode);
}

bool rc_file_replaces_link(const char *path)
{
    struct stat info;
    return lstat(path, &info) == 0 && S_ISLNK(info.st_mode) && is_replaceable(path);
}

int rc_file_descriptor_of(const char *path)
{
    char place[2 * PATH_MAX], target[PATH_MAX];
    snprintf(place, sizeof place, "%s", path);
    for (int links = 0; links < MAX_LINKS; links++) {
        const char *name = rc_path_name(place), *digits = name;
        int64_t number;
        if (rc_scan_decimal(&digits, INT_MAX, &number) && !*digits && rc_path_is_in(place, "/dev/fd"))
            return (int)number;
        const ssize_t length = readlink(place, target, sizeof target - 1);
        if (length <= 0)
            break;
        const size_t kept = target[0] == '/' ? 0 : (size_t)(name - place);
        snprintf(place + kept, sizeof place - kept, "%.*s", (int)length, target);
    }
    /* The shell may have opened the same file by name. */
    return rc_path_same_file(path, "/dev/stdout")   ? STDOUT_FILENO
           : rc_path_same_file(path, "/dev/stderr") ? STDERR_FILENO
                                                    : -1;
}

/* Opening its path again would empty the file behind it. */
static FILE *continue_descriptor(int descriptor)
{
    fflush(stdout);
    const int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    FILE *stream = copy < 0 ? NULL : fdopen(copy, "wb");
    if (copy >= 0 && !stream)
        close(copy);
    return stream;
}

rc_status rc_file_begin(const char *path, rc_unfinished_file *out, rc_error *err)
{
    const char *name = rc_path_name(path);
    out->path = path;
    out->hidden[0] = 0;
    const int descriptor = has_picture_ending(path) ? -1 : rc_file_descriptor_of(path);
    if (descriptor < 0 && is_replaceable(path))
        snprintf(out->hidden, sizeof out->hidden, "%.*s.%.200s.%ld.part", (int)(name - path), path, name,
                 (long)getpid());
    out->stream =
        descriptor >= 0 ? continue_descriptor(descriptor) : fopen(out->hidden[0] ? out->hidden : path, "wbe");
    return out->stream ? RC_OK : cannot_write(path, err);
}

rc_status rc_file_check(const rc_unfinished_file *file, rc_error *err)
{
    return ferror(file->stream) ? cannot_write(file->path, err) : RC_OK;
}

rc_status rc_file_finish(rc_unfinished_file *file, rc_error *err)
{
    const int failed = ferror(file->stream);
    const bool whole =
        fclose(file->stream) == 0 && !failed && (!file->hidden[0] || rename(file->hidden, file->path) == 0);
    const rc_status status = whole ? RC_OK : cannot_write(file->path, err);
    file->stream = NULL;
    if (!whole && file->hidden[0])
        unlink(file->hidden);
    return status;
}

void rc_file_discard(rc_unfinished_file *file)
{
    if (!file->stream)
        return;
    fclose(file->stream);
    file->stream = NULL;
    if (file->hidden[0])
        unlink(file->hidden);
}

bool rc_file_is_abandoned(const char *name, char meant[NAME_MAX + 1])
{
    if (name[0] != '.' || !rc_path_ends_with(name + 1, ".part"))
        return false;
    snprintf(meant, NAME_MAX + 1, "%.*s", (int)(strlen(name + 1) - strlen(".part")), name + 1);
    char *dot = strrchr(meant, '.');
    if (!dot)
        return false;
    *dot = 0;
    const char *digits = dot + 1;
    int64_t pid;
    return rc_scan_decimal(&digits, INT32_MAX, &pid) && !*digits && pid > 0 &&
           (pid == getpid() || (kill((pid_t)pid, 0) != 0 && errno == ESRCH));
}

rc_status rc_file_write(const char *path, rc_file_filler *fill, const void *content, rc_error *err)
{
    rc_unfinished_file file;
    RC_TRY(rc_file_begin(path, &file, err));
    const rc_status status = fill(file.stream, content, err);
    if (status == RC_OK || ferror(file.stream))
        return rc_file_finish(&file, err);
    rc_file_discard(&file);
    return status;
}

rc_status rc_file_create(const char *path, rc_file_filler *fill, const void *content, rc_error *err)
{
    RC_TRY(rc_make_parents(path, err));
    return rc_file_write(path, fill, content, err);
}

void rc_file_heed_alarm(bool heed)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGALRM);
    pthread_sigmask(heed ? SIG_UNBLOCK : SIG_BLOCK, &signals, NULL);
}

rc_status rc_make_parents(const char *path, rc_error *err)
{
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        char folder[PATH_MAX];
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        if (slash == path || mkdir(folder, 0777) == 0)
            continue;
        const int cause = errno;
        if (!rc_path_is_folder(folder))
            return rc_environment_error(err, "%s: cannot create the folder: %s", folder, strerror(cause));
    }
    return RC_OK;
}
