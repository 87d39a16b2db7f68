/* The least that starting a process for each state can cost: no sandbox, no limits, no judging.
 *
 *   bare-loop RUNS INPUT PROGRAM */
#define _GNU_SOURCE
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv) {
  if (argc != 4) return 2;
  dup2(memfd_create("in", 0), 0);
  dup2(memfd_create("out", 0), 1);
  if (write(0, argv[2], strlen(argv[2])) < 0) return 1;
  for (int runs = atoi(argv[1]), status; runs > 0; runs--) {
    lseek(0, 0, SEEK_SET);
    lseek(1, 0, SEEK_SET);
    if (vfork() == 0) {
      execv(argv[3], argv + 3);
      _exit(1);
    }
    if (wait(&status) < 0 || status != 0) return 1;
  }
  return 0;
}
