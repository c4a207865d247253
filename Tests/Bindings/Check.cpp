// Compiles only if Sources/COnDemand agrees with the libraries' own headers. It is C++ because C cannot take a type apart.

#include <SDL2/SDL.h>
#include <fribidi.h>
#include <gif_lib.h>
#include <hb-subset.h>
#include <hb.h>
#include <lcms2.h>
#include <librsvg/rsvg.h>
#include <linebreak.h>
#include <systemd/sd-bus.h>
#include <turbojpeg.h>
#include <webp/demux.h>

// Whether a value of our type is passed and stored as one of theirs is. Numbers must agree in size and in kind.
template <class Ours, class Theirs>
constexpr bool alike = sizeof(Ours) == sizeof(Theirs) && __is_pointer(Ours) == __is_pointer(Theirs) &&
                       __is_floating_point(Ours) == __is_floating_point(Theirs) && __is_class(Ours) == __is_class(Theirs);
template <class Ours> constexpr bool alike<Ours, void> = false;
template <class Theirs> constexpr bool alike<void, Theirs> = false;
template <> constexpr bool alike<void, void> = true;

// Pointers must agree in what they point to, where that is a number or a function on both sides.
template <class Type> constexpr bool is_number = __is_arithmetic(Type) || __is_enum(Type);
template <class Ours, class Theirs> constexpr bool targets_are_alike() {
    if constexpr ((is_number<Ours> && is_number<Theirs>) || (__is_function(Ours) && __is_function(Theirs))) return alike<Ours, Theirs>;
    return true;
}
template <class Ours, class Theirs> constexpr bool alike<Ours *, Theirs *> = targets_are_alike<Ours, Theirs>();

// Functions with unequal numbers of parameters do not compile.
template <class OurResult, class... Ours, class TheirResult, class... Theirs>
constexpr bool alike<OurResult(Ours...), TheirResult(Theirs...)> = alike<OurResult, TheirResult> && (alike<Ours, Theirs> && ...);

#define SHEEN_CHECKS_BINDINGS
#define SHEEN_LIBRARY(name, functions) functions(SHEEN_CHECK_FUNCTION)
#define SHEEN_CHECK_FUNCTION(result, name, parameters) static_assert(alike<result parameters, decltype(name)>, #name);
#define SHEEN_CONSTANT(type, name, value) static_assert(type(value) == (long long)(name), #name);
#define SHEEN_SAME_SIZE(ours, theirs) static_assert(sizeof(ours) == sizeof(theirs), #theirs);
#define SHEEN_SAME_FIELD(ours, field, theirs, their_field) \
    static_assert(offsetof(ours, field) == offsetof(theirs, their_field), #their_field); \
    static_assert(alike<decltype(ours{}.field), decltype(theirs{}.their_field)>, #their_field);

#include "COnDemand.h"
