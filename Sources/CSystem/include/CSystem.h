// The C library for Swift, which as Embedded Swift has no Glibc module.
#pragma once

#include <arpa/inet.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <mntent.h>
#include <poll.h>
#include <pthread.h>
#include <pty.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/file.h>
#include <sys/inotify.h>
#include <sys/mman.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

// Each of these wraps a macro, a variadic or GNU call, or a call whose types change size on 32-bit CPUs.
#pragma clang assume_nonnull begin

int sheen_argument_count(void);
char *sheen_argument(int index);
char *_Nullable *_Nonnull sheen_environment(void);
bool sheen_is_static(void);
bool sheen_cpu_has_avx2(void);
bool sheen_is_main_thread(void);
// -1 in a program without Dispatch.
int sheen_main_queue_descriptor(void);
void sheen_run_main_queue(void);

extern const short sheen_spawn_in_new_session;
extern const int sheen_open_path_only;
extern const int sheen_set_pipe_size;
// MADV_POPULATE_WRITE, which older headers lack and older kernels refuse.
static const int sheen_populate_for_writing = 23;

int sheen_errno(void);
int64_t sheen_clock_nanoseconds(int clock);
// localtime_r, or gmtime_r, whose time_t changes size.
void sheen_break_time(int64_t seconds, bool is_local, struct tm *parts);
// sched_getaffinity for the calling thread, which the headers declare only with _GNU_SOURCE.
int sheen_get_affinity(void *mask, size_t size);
void sheen_ignore_signal(int number);
bool sheen_is_signal_ignored(int number);
// With NULL, whether the signal has its default action.
bool sheen_is_signal_handled_by(int number, void (*_Nullable handler)(int));
void sheen_catch_signal(int number, bool once, void (*handler)(int));
void sheen_handle_signal(int number, void (*handler)(int));
void sheen_set_interval_timer(int microseconds);
int sheen_prctl(int option, unsigned long argument);
void sheen_wipe(void *bytes, size_t count);
int sheen_format_double(double value, char *text, size_t size);

int sheen_open(int directory, const char *path, int flags, unsigned mode);
int sheen_fcntl(int fd, int command, int value);
int sheen_ioctl(int fd, unsigned request, void *_Nullable argument);
void *_Nullable sheen_mmap(size_t length, int protection, int flags, int fd, int64_t offset);
int sheen_file_mode(const char *path);
int64_t sheen_file_group(const char *path);
int sheen_file_stamp(const char *path, uint64_t *inode, int64_t *size, int64_t *nanoseconds, int64_t *modified);
int sheen_file_identity(int fd, uint64_t *device, uint64_t *inode, unsigned *driver);
int sheen_bytes_waiting(int fd);
long sheen_splice_without_waiting(int from, int to, size_t count);
int sheen_pidfd_open(int pid);
int sheen_accept(int fd);
int sheen_peer(int fd, int *pid, unsigned *uid, unsigned *gid);
// The most descriptors that go with one message.
enum { sheen_most_descriptors = 250 };
long sheen_send_descriptors(int fd, const void *bytes, size_t size, const int *descriptors, size_t count);
// The array must have room for sheen_most_descriptors.
long sheen_receive_descriptors(int fd, void *bytes, size_t size, int *descriptors, size_t *count);

int sheen_unshare_mounts(void);
int sheen_set_capabilities(uint32_t mask);
int sheen_set_call_filter(const void *program);

void *_Nullable sheen_opendir(int fd);
const char *_Nullable sheen_readdir(void *directory);
void sheen_closedir(void *directory);

#pragma clang assume_nonnull end
