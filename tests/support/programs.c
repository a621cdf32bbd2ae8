#include "tests/support/programs.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

outcome run_arguments(const char *const *arguments)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "output.txt", O_WRONLY | O_CREAT | O_TRUNC,
                                     0666);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    pid_t child;
    if (posix_spawnp(&child, arguments[0], &actions, NULL, (char *const *)arguments, environ) != 0)
        give_up("cannot start %s", arguments[0]);
    posix_spawn_file_actions_destroy(&actions);
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    outcome ran = {WIFEXITED(status) ? WEXITSTATUS(status) : -1};
    MUST(rc_file_read_text(&arena, "output.txt", SIZE_MAX, &ran.output, &err));
    return ran;
}

const char *expect(int status, outcome ran)
{
    if (ran.status != status)
        give_up("exit %d, not %d:\n%.2000s", ran.status, status, ran.output);
    return ran.output;
}

bool is_full_run(void)
{
    const char *depth = getenv("DEPTH");
    return depth && strcmp(depth, "full") == 0;
}
