// pixman.h looks for this on the search path, where only pkg-config would have put it.
#include <pixman-1/pixman-version.h>
