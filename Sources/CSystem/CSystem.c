#define _GNU_SOURCE
#define _FILE_OFFSET_BITS 64
// Without this, stat fails on a 32-bit CPU for a file that is dated after January 2038. Swift sees the C library with its
// 32-bit time, so every call that carries a time belongs in this file.
#define _TIME_BITS 64

#include "CSystem.h"

#include <dirent.h>
#include <linux/capability.h>
#include <linux/seccomp.h>
#include <sys/ioctl.h>
#include <sys/random.h>
#include <sys/syscall.h>
#include <sys/sysmacros.h>
#include <sys/time.h>
#include <time.h>

// Embedded Swift has no CommandLine, but glibc passes main's arguments to constructors too.
static int argument_count;
static char **arguments;

__attribute__((constructor)) static void save_arguments(int count, char **values) {
    argument_count = count;
    arguments = values;
}

int sheen_argument_count(void) { return argument_count; }
char *sheen_argument(int index) { return arguments[index]; }
char **sheen_environment(void) { return environ; }

// The linker defines this only in a program that has a dynamic section.
extern const char _DYNAMIC[] __attribute__((weak));

bool sheen_is_static(void) { return !_DYNAMIC; }

bool sheen_cpu_has_avx2(void) {
#ifdef __x86_64__
    return __builtin_cpu_supports("avx2");
#else
    return false;
#endif
}

bool sheen_is_main_thread(void) { return getpid() == syscall(SYS_gettid); }

// Dispatch declares these only in a private header. They are weak, so that no program has to link it.
extern int _dispatch_get_main_queue_handle_4CF(void) __attribute__((weak));
extern void _dispatch_main_queue_callback_4CF(void *unused) __attribute__((weak));

int sheen_main_queue_descriptor(void) { return _dispatch_get_main_queue_handle_4CF ? _dispatch_get_main_queue_handle_4CF() : -1; }
void sheen_run_main_queue(void) { _dispatch_main_queue_callback_4CF(NULL); }

const short sheen_spawn_in_new_session = POSIX_SPAWN_SETSID;
const int sheen_open_path_only = O_PATH;
const int sheen_set_pipe_size = F_SETPIPE_SZ;

int sheen_errno(void) { return errno; }

int64_t sheen_clock_nanoseconds(int clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

void sheen_break_time(int64_t seconds, bool is_local, struct tm *parts) {
    time_t time = (time_t)seconds;
    is_local ? localtime_r(&time, parts) : gmtime_r(&time, parts);
}

int sheen_get_affinity(void *mask, size_t size) { return sched_getaffinity(0, size, mask); }

void sheen_ignore_signal(int number) { signal(number, SIG_IGN); }

bool sheen_is_signal_ignored(int number) {
    struct sigaction action;
    return !sigaction(number, NULL, &action) && action.sa_handler == SIG_IGN;
}

bool sheen_is_signal_handled_by(int number, void (*handler)(int)) {
    struct sigaction action;
    return !sigaction(number, NULL, &action) && action.sa_handler == (handler ? handler : SIG_DFL);
}

void sheen_catch_signal(int number, bool once, void (*handler)(int)) {
    sigaction(number, &(struct sigaction){.sa_handler = handler, .sa_flags = SA_RESTART | (once ? SA_RESETHAND : 0)}, NULL);
}

void sheen_handle_signal(int number, void (*handler)(int)) { sigaction(number, &(struct sigaction){.sa_handler = handler}, NULL); }

void sheen_set_interval_timer(int microseconds) {
    struct timeval interval = {.tv_usec = microseconds};
    setitimer(ITIMER_REAL, &(struct itimerval){interval, interval}, NULL);
}

int sheen_prctl(int option, unsigned long argument) { return prctl(option, argument, 0UL, 0UL, 0UL); }
void sheen_wipe(void *bytes, size_t count) { explicit_bzero(bytes, count); }
int sheen_format_double(double value, char *text, size_t size) { return snprintf(text, size, "%.17g", value); }

// The device build links this in place of arc4random_buf, which seeds Swift's hash tables and which, early in a boot,
// would wait for the kernel to gather entropy.
void sheen_random_without_waiting(void *bytes, size_t count) { (void)!getrandom(bytes, count, GRND_INSECURE); }

// The device build links these in place of the Embedded runtime's, which do not give back the pointer that they got.
extern void *__real_swift_bridgeObjectRetain(void *object) __attribute__((weak));
extern void *__real_swift_bridgeObjectRetain_n(void *object, uint32_t count) __attribute__((weak));

void *__wrap_swift_bridgeObjectRetain(void *object) {
    __real_swift_bridgeObjectRetain(object);
    return object;
}

void *__wrap_swift_bridgeObjectRetain_n(void *object, uint32_t count) {
    __real_swift_bridgeObjectRetain_n(object, count);
    return object;
}

// The Embedded runtime takes an object apart when its initialiser fails, but does not free it.
extern void __real_swift_deallocPartialClassInstance(void *object, void *type, size_t size, size_t mask) __attribute__((weak));
extern void swift_deallocClassInstance(void *object, size_t size, size_t mask) __attribute__((weak));

void __wrap_swift_deallocPartialClassInstance(void *object, void *type, size_t size, size_t mask) {
    __real_swift_deallocPartialClassInstance(object, type, size, mask);
    swift_deallocClassInstance(object, size, mask);
}

int sheen_open(int directory, const char *path, int flags, unsigned mode) { return openat(directory, path, flags, mode); }
int sheen_fcntl(int fd, int command, int value) { return fcntl(fd, command, value); }
int sheen_ioctl(int fd, unsigned request, void *argument) { return ioctl(fd, request, argument); }

void *sheen_mmap(size_t length, int protection, int flags, int fd, int64_t offset) {
    void *address = mmap(NULL, length, protection, flags, fd, offset);
    return address == MAP_FAILED ? NULL : address;
}

int sheen_file_mode(const char *path) {
    struct stat status;
    return lstat(path, &status) ? -1 : (int)status.st_mode;
}

int64_t sheen_file_group(const char *path) {
    struct stat status;
    return lstat(path, &status) ? -1 : (int64_t)status.st_gid;
}

int sheen_file_stamp(const char *path, uint64_t *inode, int64_t *size, int64_t *nanoseconds, int64_t *modified) {
    struct stat status;
    if (stat(path, &status)) return -1;
    *inode = status.st_ino;
    *size = status.st_size;
    *nanoseconds = status.st_ctim.tv_sec * 1000000000LL + status.st_ctim.tv_nsec;
    *modified = status.st_mtime;
    return 0;
}

int sheen_file_identity(int fd, uint64_t *device, uint64_t *inode, unsigned *driver) {
    struct stat status;
    if (fstat(fd, &status)) return -1;
    *device = status.st_dev;
    *inode = status.st_ino;
    *driver = major(status.st_rdev);
    return (int)status.st_mode;
}

int sheen_bytes_waiting(int fd) {
    int count;
    return ioctl(fd, FIONREAD, &count) ? -1 : count;
}

long sheen_splice_without_waiting(int from, int to, size_t count) { return splice(from, NULL, to, NULL, count, SPLICE_F_NONBLOCK); }

int sheen_pidfd_open(int pid) { return syscall(SYS_pidfd_open, pid, 0); }

int sheen_accept(int fd) { return accept4(fd, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC); }

int sheen_peer(int fd, int *pid, unsigned *uid, unsigned *gid) {
    struct ucred peer = {0};
    socklen_t size = sizeof peer;
    int result = getsockopt(fd, SOL_SOCKET, SO_PEERCRED, &peer, &size);
    *pid = peer.pid;
    *uid = peer.uid;
    *gid = peer.gid;
    return result;
}

typedef union {
    struct cmsghdr header;
    char bytes[CMSG_SPACE(sheen_most_descriptors * sizeof(int))];
} control_message;

long sheen_send_descriptors(int fd, const void *bytes, size_t size, const int *descriptors, size_t count) {
    control_message control = {{CMSG_LEN(count * sizeof(int)), SOL_SOCKET, SCM_RIGHTS}};
    memcpy(CMSG_DATA(&control.header), descriptors, count * sizeof(int));
    struct msghdr message = {
        .msg_iov = &(struct iovec){(void *)bytes, size}, .msg_iovlen = 1,
        .msg_control = &control, .msg_controllen = CMSG_SPACE(count * sizeof(int))};
    return sendmsg(fd, &message, MSG_NOSIGNAL);
}

long sheen_receive_descriptors(int fd, void *bytes, size_t size, int *descriptors, size_t *count) {
    control_message control = {{CMSG_LEN(0)}};
    struct msghdr message = {
        .msg_iov = &(struct iovec){bytes, size}, .msg_iovlen = 1, .msg_control = &control, .msg_controllen = sizeof control};
    long result = recvmsg(fd, &message, MSG_CMSG_CLOEXEC);
    *count = (control.header.cmsg_len - CMSG_LEN(0)) / sizeof(int);
    memcpy(descriptors, CMSG_DATA(&control.header), *count * sizeof(int));
    return result;
}

int sheen_unshare_mounts(void) { return unshare(CLONE_NEWNS); }

int sheen_set_capabilities(uint32_t mask) {
    struct __user_cap_data_struct sets[2] = {{.effective = mask, .permitted = mask}};
    return syscall(SYS_capset, &(struct __user_cap_header_struct){_LINUX_CAPABILITY_VERSION_3}, sets);
}

int sheen_set_call_filter(const void *program) { return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, program, 0UL, 0UL); }

void *sheen_opendir(int fd) { return fdopendir(fd); }

const char *sheen_readdir(void *directory) {
    struct dirent *entry = readdir(directory);
    return entry ? entry->d_name : NULL;
}

void sheen_closedir(void *directory) { closedir(directory); }
