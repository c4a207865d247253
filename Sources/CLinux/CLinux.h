// The kernel's device interfaces, with the request macros that Swift cannot import.
#pragma once

#include <linux/fb.h>
#include <linux/input.h>
#include <linux/kd.h>
#include <linux/keyboard.h>
#include <linux/netlink.h>
#include <linux/vt.h>

static const unsigned SHEEN_EVIOCGID = EVIOCGID;
static const unsigned SHEEN_EVIOCGRAB = EVIOCGRAB;
static const unsigned SHEEN_EVIOCSCLOCKID = EVIOCSCLOCKID;

static inline unsigned sheen_eviocgname(unsigned length) { return EVIOCGNAME(length); }
static inline unsigned sheen_eviocgprop(unsigned length) { return EVIOCGPROP(length); }
static inline unsigned sheen_eviocgkey(unsigned length) { return EVIOCGKEY(length); }
static inline unsigned sheen_eviocgmtslots(unsigned length) { return EVIOCGMTSLOTS(length); }
static inline unsigned sheen_eviocgbit(unsigned type, unsigned length) { return EVIOCGBIT(type, length); }
static inline unsigned sheen_eviocgabs(unsigned axis) { return EVIOCGABS(axis); }
