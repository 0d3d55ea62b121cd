// Preloaded into a command and its children: counts their calls that change files under FAULT_ROOT, and fails the
// FAULT_STEP-th in the way that FAULT_KIND names. It sits below Node and DuckDB, so it sees the calls of both.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

// Shared by all the processes, through the file FAULT_STATE.
static struct { int steps, first_pid, failed; } *state;
static const char *root, *kind;
static int target;

__attribute__((constructor)) static void start(void) {
  root = getenv("FAULT_ROOT");
  kind = getenv("FAULT_KIND");
  target = atoi(getenv("FAULT_STEP"));
  int fd = syscall(SYS_openat, AT_FDCWD, getenv("FAULT_STATE"), O_RDWR);
  state = mmap(NULL, sizeof *state, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
  close(fd);
  __sync_val_compare_and_swap(&state->first_pid, 0, getpid());
}

enum { TAKES_SPACE = 1, RENAMES = 2 };

static int fails(const char *path, int traits) {
  if (!state || strncmp(path, root, strlen(root)) != 0) return 0;
  if (strstr(kind, "rename") && !(traits & RENAMES)) return 0;
  if (!strcmp(kind, "full") && !(traits & TAKES_SPACE)) return 0;
  int step = __sync_add_and_fetch(&state->steps, 1);
  // A disk stays full. The other faults strike once.
  if (target == 0 || step < target || (step > target && strcmp(kind, "full"))) return 0;
  state->failed = 1;
  // As a terminal that closes: the command may tidy up, and the call goes ahead.
  if (!strcmp(kind, "hangup")) return kill(state->first_pid, SIGHUP), 0;
  if (strstr(kind, "kill")) {
    kill(state->first_pid, SIGKILL);
    kill(getpid(), SIGKILL);
  }
  errno = !strcmp(kind, "full") ? ENOSPC : !strcmp(kind, "rename") ? EXDEV : EACCES;
  return 1;
}

static int fd_fails(int fd, int traits) {
  char link[32], path[4096];
  snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
  ssize_t length = readlink(link, path, sizeof path - 1);
  if (length < 0) return 0;
  path[length] = 0;
  return fails(path, traits);
}

#define WRAP(type, name, parameters, arguments, failure) \
  type name parameters { return (failure) ? -1 : ((type(*) parameters)dlsym(RTLD_NEXT, #name))arguments; }

#define WRAP_OPEN(name) \
  int name(const char *path, int flags, ...) { \
    va_list rest; \
    va_start(rest, flags); \
    int mode = va_arg(rest, int); \
    va_end(rest); \
    if ((flags & O_CREAT) && fails(path, access(path, F_OK) ? TAKES_SPACE : 0)) return -1; \
    return ((int (*)(const char *, int, ...))dlsym(RTLD_NEXT, #name))(path, flags, mode); \
  }

WRAP_OPEN(open)
WRAP_OPEN(open64)
WRAP(ssize_t, write, (int fd, const void *data, size_t n), (fd, data, n), fd_fails(fd, TAKES_SPACE))
WRAP(ssize_t, writev, (int fd, const struct iovec *data, int n), (fd, data, n), fd_fails(fd, TAKES_SPACE))
WRAP(ssize_t, pwrite, (int fd, const void *data, size_t n, off_t at), (fd, data, n, at), fd_fails(fd, TAKES_SPACE))
WRAP(ssize_t, pwrite64, (int fd, const void *data, size_t n, off64_t at), (fd, data, n, at), fd_fails(fd, TAKES_SPACE))
WRAP(int, fsync, (int fd), (fd), fd_fails(fd, TAKES_SPACE))
WRAP(int, mkdir, (const char *path, mode_t mode), (path, mode), access(path, F_OK) && fails(path, TAKES_SPACE))
WRAP(int, rename, (const char *from, const char *to), (from, to), fails(to, RENAMES))
WRAP(int, renameat2, (int a, const char *from, int b, const char *to, unsigned flags), (a, from, b, to, flags), fails(to, RENAMES))
WRAP(int, link, (const char *from, const char *to), (from, to), fails(to, RENAMES | TAKES_SPACE))
WRAP(int, symlink, (const char *from, const char *to), (from, to), fails(to, TAKES_SPACE))
WRAP(int, unlink, (const char *path), (path), fails(path, 0))
WRAP(int, rmdir, (const char *path), (path), fails(path, 0))
