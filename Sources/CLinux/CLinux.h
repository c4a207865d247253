// The kernel's device interfaces, with the request macros that Swift cannot import.
#pragma once

#include <asm/socket.h>
#include <linux/capability.h>
#include <linux/cn_proc.h>
#include <linux/connector.h>
#include <linux/fb.h>
#include <linux/filter.h>
#include <linux/input.h>
#include <linux/kd.h>
#include <linux/keyboard.h>
#include <linux/netlink.h>
#include <linux/vt.h>

#include "SystemCalls.h"

static const unsigned SHEEN_EVIOCGID = EVIOCGID;
static const unsigned SHEEN_EVIOCGRAB = EVIOCGRAB;
static const unsigned SHEEN_EVIOCSCLOCKID = EVIOCSCLOCKID;

static inline unsigned sheen_eviocgname(unsigned length) { return EVIOCGNAME(length); }
static inline unsigned sheen_eviocgprop(unsigned length) { return EVIOCGPROP(length); }
static inline unsigned sheen_eviocgkey(unsigned length) { return EVIOCGKEY(length); }
static inline unsigned sheen_eviocgmtslots(unsigned length) { return EVIOCGMTSLOTS(length); }
static inline unsigned sheen_eviocgbit(unsigned type, unsigned length) { return EVIOCGBIT(type, length); }
static inline unsigned sheen_eviocgabs(unsigned axis) { return EVIOCGABS(axis); }

// Where the members of a process event lie in its netlink message.
#define SHEEN_IN_EVENT(member) (NLMSG_HDRLEN + sizeof(struct cn_msg) + __builtin_offsetof(struct proc_event, member))
static const unsigned sheen_event_kind = SHEEN_IN_EVENT(what);
static const unsigned sheen_exit_event_process = SHEEN_IN_EVENT(event_data.exit.process_pid);
static const unsigned sheen_exit_event_status = SHEEN_IN_EVENT(event_data.exit.exit_code);
static const unsigned sheen_exit_event = PROC_EVENT_EXIT;
static const int sheen_attach_filter = SO_ATTACH_FILTER;

// The first version of struct pidfd_info and its request, which headers before Linux 6.15 lack.
struct sheen_pidfd_info {
    __u64 mask, cgroup;
    __u32 ids[11];
    __s32 exit_code;
};
static const unsigned SHEEN_PIDFD_GET_INFO = _IOWR(0xFF, 11, struct sheen_pidfd_info);
static const __u64 SHEEN_PIDFD_INFO_EXIT = 1 << 3;
