/* The host that starts a new process for each run. HostConnection.java gives the protocol.
 *
 *   host STDIN PROGRAM [ARG...]
 *
 * With no arguments it only shows that it can run here. It is small on purpose: a child's peak
 * memory starts from that of its parent. */
#define _GNU_SOURCE
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { NOTHING_LEFT = 0, SOMETHING_LEFT = 2, SIGNALLED = 128, MOST_INPUT = 4096 };

/* A series ends after a run that takes this long, or when all its runs together have. */
static const long LONGEST_RUN = 20000000, LONGEST_SERIES = 100000000;

/* Shared with the child until its exec. */
static volatile int start_error;

/* A file in memory that holds one input of a series, and the path by which a child opens it. */
static int memory_file;
static char memory_path[32];

static long nanos(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000000000L + now.tv_nsec;
}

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
  /* The program shared these pipes, and may have made them non-blocking. */
  fcntl(1, F_SETFL, 0);
  fcntl(2, F_SETFL, 0);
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

static int is_empty(DIR *folder) {
  rewinddir(folder);
  return readdir(folder) && readdir(folder) && !readdir(folder);
}

/* Runs the command on each input in turn, for as long as all goes well and quickly. The inputs lie
 * one after another in the file, and have these sizes. Returns the status of the last run. */
static int run_series(char **command, const char *path, char *sizes, const char *mark,
                      struct rusage *usage) {
  char input[MOST_INPUT];
  int status = -EIO, inputs = open(path, O_RDONLY | O_CLOEXEC);
  DIR *folder = opendir(".");
  for (long began = nanos(); folder;) {
    long size = strtol(sizes, &sizes, 10), start = nanos();
    if (size > MOST_INPUT || read(inputs, input, size) != size ||
        pwrite(memory_file, input, size, 0) != size || ftruncate(memory_file, size) < 0) {
      status = -EIO;
      break;
    }
    status = run(command, memory_path, usage);
    long end = nanos();
    if (status != 0 || *sizes != ' ' || end - start > LONGEST_RUN || end - began > LONGEST_SERIES ||
        anything_left() || !is_empty(folder))
      break;
    dprintf(2, "%s +\n", mark);
    dprintf(1, "%s + %ld %ld\n", mark, end - start, usage->ru_maxrss);
  }
  if (folder) closedir(folder);
  close(inputs);
  return status;
}

int main(int argc, char **argv) {
  char mark[4096];
  memory_file = memfd_create("input", MFD_CLOEXEC);
  snprintf(memory_path, sizeof memory_path, "/proc/self/fd/%d", memory_file);
  if (argc < 3) return access(memory_path, R_OK) != 0;
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  /* A program that could read the host's memory could write its reports. */
  prctl(PR_SET_DUMPABLE, 0);
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  for (int ready = 0; fgets(mark, sizeof mark, stdin); ready = 1) {
    struct rusage usage = {0};
    char *end = mark + strcspn(mark, " \n");
    int is_series = *end == ' ', status = 0;
    *end = 0;
    if (ready) {
      status = is_series ? run_series(argv + 2, argv[1], end + 1, mark, &usage)
                         : run(argv + 2, argv[1], &usage);
    }
    dprintf(2, "%s\n", mark);
    dprintf(1, "%s %d %ld %d\n", mark, status, usage.ru_maxrss,
            anything_left() ? SOMETHING_LEFT : NOTHING_LEFT);
  }
  return 0;
}
