#pragma once

// Scripts/build-font defines these. They are null in a program that is linked without it.
extern const char sheen_font_Regular[] __attribute__((weak));
extern const char sheen_font_Regular_end[] __attribute__((weak));
extern const char sheen_font_Bold[] __attribute__((weak));
extern const char sheen_font_Bold_end[] __attribute__((weak));
extern const char sheen_font_Mono[] __attribute__((weak));
extern const char sheen_font_Mono_end[] __attribute__((weak));

// Swift cannot name an array of unknown length.
typedef struct {
    const void *start;
    const void *end;
} sheen_font;

static inline sheen_font sheen_regular_font(void) { return (sheen_font){sheen_font_Regular, sheen_font_Regular_end}; }
static inline sheen_font sheen_bold_font(void) { return (sheen_font){sheen_font_Bold, sheen_font_Bold_end}; }
static inline sheen_font sheen_fixed_pitch_font(void) { return (sheen_font){sheen_font_Mono, sheen_font_Mono_end}; }
