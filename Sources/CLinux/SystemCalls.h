// The numbers of the system calls that the daemon's filter names. A call that this CPU lacks is -1.
#pragma once

#include <asm/unistd.h>
#include <linux/audit.h>
#include <linux/seccomp.h>

#define SHEEN_CALL(name) static const int sheen_call_##name = __NR_##name;
#define SHEEN_NO_CALL(name) static const int sheen_call_##name = -1;

SHEEN_CALL(clone) SHEEN_CALL(clone3) SHEEN_CALL(setns) SHEEN_CALL(unshare)
SHEEN_CALL(delete_module) SHEEN_CALL(finit_module) SHEEN_CALL(init_module)
SHEEN_CALL(fchmod) SHEEN_CALL(fchmodat) SHEEN_CALL(mkdirat) SHEEN_CALL(mknodat) SHEEN_CALL(openat) SHEEN_CALL(openat2)
SHEEN_CALL(mprotect) SHEEN_CALL(pkey_mprotect) SHEEN_CALL(shmat)
SHEEN_CALL(personality) SHEEN_CALL(sched_setattr) SHEEN_CALL(sched_setscheduler) SHEEN_CALL(socket)
// Headers before Linux 6.6 lack it. It has this number on every CPU.
static const int sheen_call_fchmodat2 = 452;

#ifdef __aarch64__
SHEEN_NO_CALL(chmod) SHEEN_NO_CALL(creat) SHEEN_NO_CALL(mkdir) SHEEN_NO_CALL(mknod) SHEEN_NO_CALL(open)
#else
SHEEN_CALL(chmod) SHEEN_CALL(creat) SHEEN_CALL(mkdir) SHEEN_CALL(mknod) SHEEN_CALL(open)
#endif

#if defined __x86_64__
static const unsigned sheen_audit_architecture = AUDIT_ARCH_X86_64;
SHEEN_CALL(mmap)
#elif defined __aarch64__
static const unsigned sheen_audit_architecture = AUDIT_ARCH_AARCH64;
SHEEN_CALL(mmap)
#else
static const unsigned sheen_audit_architecture = AUDIT_ARCH_ARM;
static const int sheen_call_mmap = __NR_mmap2;
#endif
