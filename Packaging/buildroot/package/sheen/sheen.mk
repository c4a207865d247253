################################################################################
#
# sheen
#
################################################################################

SHEEN_VERSION = 0.2.0
SHEEN_CPU = $(call qstrip,$(BR2_PACKAGE_SHEEN_ARCH))
SHEEN_SOURCE = sheen-$(SHEEN_VERSION)-$(SHEEN_CPU).tar.gz
SHEEN_SITE = $(call qstrip,$(BR2_PACKAGE_SHEEN_TARBALL_DIR))
SHEEN_SITE_METHOD = file
SHEEN_THEME = $(call qstrip,$(BR2_PACKAGE_SHEEN_THEME))
SHEEN_LICENSE = \
	MIT, OFL-1.1 and Bitstream-Vera (fonts), LGPL-2.1+ (glibc), FTL (FreeType), Libpng-2.0, Zlib, \
	Apache-2.0 with Swift exception, GPL-3.0+ with GCC exception (libgcc), LGPL-2.1+ (FriBidi), \
	IJG and BSD-3-Clause (libjpeg-turbo, libwebp)
SHEEN_LICENSE_FILES = licences.md $(addprefix licences/,$(addsuffix .txt, \
	Sheen Inter DejaVu Swift glibc LGPL-2.1 gcc-12 GPL-3 brotli freetype libdrm libpng1.6 zlib debian-sources \
	harfbuzz fribidi libunibreak libjpeg-turbo lcms2 giflib libwebp))
SHEEN_ADD_TOOLCHAIN_DEPENDENCY = NO

define SHEEN_USERS
	- - sheen -1 * - - - Clients of the Sheen splash
endef

# The tarball is the user's own build, so it has no known hash, and a copy among the downloads may be stale.
BR_NO_CHECK_HASH_FOR += $(SHEEN_SOURCE)

define SHEEN_FORGET_DOWNLOAD
	@test -f "$(SHEEN_SITE)/$(SHEEN_SOURCE)" || \
		{ echo "$(SHEEN_SITE) has no $(SHEEN_SOURCE); run 'make static ARCH=$(SHEEN_CPU)' in Sheen's folder"; exit 1; }
	rm -f $(SHEEN_DL_DIR)/$(SHEEN_SOURCE)
endef
SHEEN_PRE_DOWNLOAD_HOOKS += SHEEN_FORGET_DOWNLOAD

define SHEEN_INSTALL_TARGET_CMDS
	cp -dR $(@D)/base/. $(TARGET_DIR)
endef

ifeq ($(BR2_PACKAGE_SHEEN_LEAN),y)
define SHEEN_INSTALL_LEAN
	@test -z "$(SHEEN_THEME)" || grep -qs '^packed-from' "$(SHEEN_THEME)/theme.ini" || \
		{ echo "BR2_PACKAGE_SHEEN_LEAN needs a theme that 'sheen pack' has made"; exit 1; }
	cp -dR $(@D)/lean/. $(TARGET_DIR)
endef
SHEEN_POST_INSTALL_TARGET_HOOKS += SHEEN_INSTALL_LEAN
endif

ifeq ($(BR2_PACKAGE_SHEEN_PSPLASH),y)
define SHEEN_INSTALL_PSPLASH
	cp -dR $(@D)/psplash/. $(TARGET_DIR)
endef
SHEEN_POST_INSTALL_TARGET_HOOKS += SHEEN_INSTALL_PSPLASH
endif

ifneq ($(SHEEN_THEME),)
define SHEEN_INSTALL_THEME
	@test -f "$(SHEEN_THEME)/theme.ini" -o -f "$(SHEEN_THEME)" || \
		{ echo "BR2_PACKAGE_SHEEN_THEME must be a folder with a theme.ini, or a picture"; exit 1; }
	mkdir -p $(TARGET_DIR)/usr/share/sheen/themes $(TARGET_DIR)/usr/lib/sheen/sheen.conf.d
	rm -rf $(TARGET_DIR)/usr/share/sheen/themes/image
	cp -LR "$(SHEEN_THEME)" $(TARGET_DIR)/usr/share/sheen/themes/image
	echo "theme = /usr/share/sheen/themes/image" >$(TARGET_DIR)/usr/lib/sheen/sheen.conf.d/theme.conf
endef
SHEEN_POST_INSTALL_TARGET_HOOKS += SHEEN_INSTALL_THEME
endif

# Buildroot has SysV init run the same scripts as BusyBox's.
define SHEEN_INSTALL_INIT_SYSV
	cp -dR $(@D)/busybox/. $(TARGET_DIR)
endef

# X has only a SysV script, and OpenRC runs those too.
define SHEEN_INSTALL_INIT_OPENRC
	cp -dR $(@D)/openrc/. $(TARGET_DIR)
	cp $(@D)/busybox/etc/init.d/S39sheen-hand-over $(TARGET_DIR)/etc/init.d
endef

define SHEEN_INSTALL_INIT_SYSTEMD
	cp -dR $(@D)/systemd/. $(TARGET_DIR)
endef

$(eval $(generic-package))
