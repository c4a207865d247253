// sd-bus, of libsystemd.

#define SHEEN_SD_BUS(F) \
    F(int, sd_bus_new, (sheen_handle *)) \
    F(int, sd_bus_set_address, (sheen_handle, const char *)) \
    F(int, sd_bus_start, (sheen_handle)) \
    F(sheen_handle, sd_bus_close_unref, (sheen_handle)) \
    F(int, sd_bus_get_property_strv, \
      (sheen_handle, const char *, const char *, const char *, const char *, sheen_handle, char ***))
SHEEN_LIBRARY(sd_bus, SHEEN_SD_BUS)
