/* The host that starts a new process for each run. Host.java gives the protocol.
 *
 *   host STDIN PROGRAM [ARG...]
 *
 * With no arguments it only shows that it can run here. It is small on purpose: a child's peak
 * memory starts from that of its parent. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NOTHING_LEFT = 0, SOMETHING_LEFT = 2, SIGNALLED = 128 };

/* Shared with the child until its exec. */
static volatile int start_error;

static int run(char **command, const char *input, struct rusage *usage) {
  int status;
  start_error = 0;
  pid_t child = vfork();
  if (child == 0) {
    /* In a group of its own, a program that signals its group does not reach the host. */
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    close(0);
    if (open(input, O_RDONLY) == 0) execv(command[0], command);
    start_error = errno;
    _exit(1);
  }
  if (child < 0 || wait4(child, &status, 0, usage) < 0) return -errno;
  if (start_error) return -start_error;
  return WIFSIGNALED(status) ? SIGNALLED + WTERMSIG(status) : WEXITSTATUS(status);
}

/* Every orphan of the program is a child of the host. */
static int anything_left(void) {
  pid_t child;
  do child = waitpid(-1, NULL, WNOHANG);
  while (child > 0);
  return child == 0;
}

int main(int argc, char **argv) {
  char mark[128];
  if (argc < 3) return 0;
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  /* A program that could read the host's memory could write its reports. */
  prctl(PR_SET_DUMPABLE, 0);
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  for (int ready = 0; fgets(mark, sizeof mark, stdin); ready = 1) {
    struct rusage usage = {0};
    int status = ready ? run(argv + 2, argv[1], &usage) : 0;
    mark[strcspn(mark, "\n")] = 0;
    /* The program shared these pipes, and may have made them non-blocking. */
    fcntl(1, F_SETFL, 0);
    fcntl(2, F_SETFL, 0);
    dprintf(2, "%s\n", mark);
    dprintf(1, "%s %d %ld %d\n", mark, status, usage.ru_maxrss,
            anything_left() ? SOMETHING_LEFT : NOTHING_LEFT);
  }
  return 0;
}
