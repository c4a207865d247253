// What Sheen uses of the libraries that it loads on demand, so that building needs none of their headers.
// Tests/Bindings/Check.cpp gives the macros below a second meaning, and so holds every line against the real headers.
#pragma once

#include <dlfcn.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Points to something that only the library looks into.
typedef struct sheen_opaque *sheen_handle;

#ifndef SHEEN_CHECKS_BINDINGS

// Makes the struct sheen_NAME, with a pointer for each function of a list, and sheen_bind_NAME, which fills it from a
// loaded library and names a function that is missing. Given no library, it takes the functions that are linked into the
// program. Those are declared weak, so that a program links without them.
#define SHEEN_LIBRARY(name, functions)                                                  \
    typedef struct { functions(SHEEN_POINTER_TO) } sheen_##name;                        \
    functions(SHEEN_DECLARE_LINKED)                                                     \
    static inline sheen_##name sheen_bind_##name(void *library, const char **missing) { \
        sheen_##name table;                                                             \
        functions(SHEEN_LOOK_UP) return table;                                          \
    }
#define SHEEN_POINTER_TO(result, name, parameters) result(*name) parameters;
#define SHEEN_DECLARE_LINKED(result, name, parameters) \
    extern result sheen_linked_##name parameters __asm__(#name) __attribute__((weak));
#define SHEEN_LOOK_UP(result, name, parameters) \
    if (!(table.name = library ? (result(*) parameters)dlsym(library, #name) : sheen_linked_##name)) *missing = #name;

// Makes SHEEN_NAME, for the library's NAME.
#define SHEEN_CONSTANT(type, name, value) static const type SHEEN_##name = value;

// These say that a struct of Sheen's is as large as the library's, and that a field has the place and the kind of the library's.
#define SHEEN_SAME_SIZE(ours, theirs)
#define SHEEN_SAME_FIELD(ours, field, theirs, their_field)

#endif

#include "Pictures.h"
#include "SDL.h"
#include "Systemd.h"
#include "Text.h"
