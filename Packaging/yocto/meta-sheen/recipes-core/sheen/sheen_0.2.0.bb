SUMMARY = "Boot and update splash with touch input"
DESCRIPTION = "Sheen shows a progress bar, alerts and passphrase prompts from the start of a boot until the \
               application draws, during updates and at shutdown. This installs its static program."
SECTION = "base"

# Sheen, its font, and the libraries that are linked into it. The tarball's licences.md has the details.
# Up to wrynose, Yocto has a syntax of its own for this. Later releases want SPDX's.
SHEEN_LICENSE = "Apache-2.0 & BSD-3-Clause & BitstreamVera & FTL & GPL-3.0-with-GCC-exception & IJG & LGPL-2.1-or-later & Libpng & MIT & OFL-1.1 & Zlib"
SHEEN_SPDX_LICENSE = "Apache-2.0 AND BSD-3-Clause AND Bitstream-Vera AND FTL AND GPL-3.0-or-later WITH GCC-exception-3.1 AND IJG AND LGPL-2.1-or-later AND Libpng AND MIT AND OFL-1.1 AND Zlib"
LICENSE = "${@bb.utils.contains('LAYERSERIES_CORENAMES', 'blacksail', '${SHEEN_SPDX_LICENSE}', '${SHEEN_LICENSE}', d)}"
LIC_FILES_CHKSUM = "file://licences/Sheen.txt;md5=17f9b0801dfd23e18f3b02f4df02ee9d"

# The folder with the tarball of `make static`. By default it is that of the checkout which this layer is in.
SHEEN_TARBALL_DIR ?= "${FILE_DIRNAME}/../../../../../dist"

# The folder of a theme, with its theme.ini, or a picture. Empty for the default theme. An SVG needs `sheen pack` first.
SHEEN_THEME ?= ""
SHEEN_THEME_FOLDER = "${@os.path.normpath(d.getVar('SHEEN_THEME')) if d.getVar('SHEEN_THEME') else ''}"
SHEEN_THEME_NAME = "${@os.path.basename(d.getVar('SHEEN_THEME_FOLDER'))}"

SHEEN_ARM = "${@bb.utils.contains('TUNE_FEATURES', 'neon', 'armhf', 'armv6', d)}"
SHEEN_ARCH = "${@dict(aarch64='arm64', arm='${SHEEN_ARM}').get('${TARGET_ARCH}', '${TARGET_ARCH}')}"

# Since Yocto 5.1, sources are unpacked into a folder of their own.
SHEEN_UNPACKED = "${@d.getVar('UNPACKDIR') or d.getVar('WORKDIR')}"

# These files are the user's, and so are not beside the recipe.
# nooelint: oelint.vars.fileextrapaths,oelint.vars.outofcontext
FILESEXTRAPATHS:prepend := "${SHEEN_TARBALL_DIR}:${@os.path.dirname(d.getVar('SHEEN_THEME_FOLDER'))}:"

SRC_URI = "\
    file://${BP}-${SHEEN_ARCH}.tar.gz \
    ${@'file://${SHEEN_THEME_NAME}' if d.getVar('SHEEN_THEME') else ''} \
"

S = "${SHEEN_UNPACKED}/${BP}-${SHEEN_ARCH}"

inherit useradd

COMPATIBLE_HOST = "(x86_64|aarch64|arm)-.*linux.*"
COMPATIBLE_HOST:armv4 = "null"
COMPATIBLE_HOST:armv5 = "null"

PACKAGECONFIG ??= ""
# The lean program, for scarce flash. It needs a packed theme, and cannot lay out Arabic, Hebrew, Thai or Devanagari.
PACKAGECONFIG[lean] = ""
# Stands in for psplash, with its two commands and its FIFO.
PACKAGECONFIG[psplash] = ""

USERADD_PACKAGES = "${PN}"
GROUPADD_PARAM:${PN} = "--system sheen"

do_configure[noexec] = "1"
do_compile[noexec] = "1"

# Usage: sheen_copy FOLDER DESTINATION
sheen_copy() {
    install -d "${D}$2"
    cp -R --no-dereference --preserve=mode,links "$1/." "${D}$2"
}

# Usage: sheen_link SCRIPT RUNLEVEL NAME
# The class update-rc.d has one script for each package, and cannot put one after all other S99.
sheen_link() {
    install -d ${D}${sysconfdir}/rc$2.d
    ln -s ../init.d/$1 ${D}${sysconfdir}/rc$2.d/$3
}

do_install() {
    sheen_copy ${S}/base /
    sheen_copy ${S}/licences ${docdir}/${BPN}/licences

    if [ "${VIRTUAL-RUNTIME_init_manager}" = systemd ]; then
        sheen_copy ${S}/systemd/usr/lib/systemd/system ${systemd_system_unitdir}
        sheen_copy ${S}/systemd/usr/lib/sheen ${nonarch_libdir}/sheen
        sheen_copy ${S}/systemd/usr/share ${datadir}
    else
        # Yocto has BusyBox's init run the scripts of SysV's runlevels. /sys and /run are mounted by S03.
        sheen_copy ${S}/sysv /
        sheen_link sheen S S04sheen
        for level in 2 3 4 5; do
            sheen_link sheen-hand-over $level S08sheen-hand-over
            sheen_link sheen-quit $level S99zz-sheen-quit
        done
        for level in 0 6; do sheen_link sheen-quit $level K00sheen-quit; done
    fi

    if ${@bb.utils.contains('PACKAGECONFIG', 'lean', 'true', 'false', d)}; then
        [ -z "${SHEEN_THEME_NAME}" ] || grep -qs '^packed-from' "${SHEEN_UNPACKED}/${SHEEN_THEME_NAME}/theme.ini" ||
            bbfatal "the lean program needs a SHEEN_THEME that 'sheen pack' has made"
        sheen_copy ${S}/lean /
    fi

    if ${@bb.utils.contains('PACKAGECONFIG', 'psplash', 'true', 'false', d)}; then
        sheen_copy ${S}/psplash /
        # Under SysV init, scripts are told that the FIFO is in /mnt.
        if [ "${VIRTUAL-RUNTIME_init_manager}" != systemd ]; then
            install -d ${D}/mnt
            ln -s /run/psplash_fifo ${D}/mnt/psplash_fifo
        fi
    fi

    if [ -n "${SHEEN_THEME_NAME}" ]; then
        theme="${SHEEN_UNPACKED}/${SHEEN_THEME_NAME}"
        if [ -f "$theme" ]; then
            install -D -m 0644 "$theme" ${D}${datadir}/sheen/themes/image
        else
            [ -f "$theme/theme.ini" ] || bbfatal "SHEEN_THEME must be a folder with a theme.ini, or a picture"
            sheen_copy "$theme" ${datadir}/sheen/themes/image
        fi
        install -d ${D}${nonarch_libdir}/sheen/sheen.conf.d
        echo "theme = ${datadir}/sheen/themes/image" >${D}${nonarch_libdir}/sheen/sheen.conf.d/theme.conf
    fi
}

FILES:${PN} += "${nonarch_libdir}/sheen ${systemd_system_unitdir} /mnt"
CONFFILES:${PN} += "${sysconfdir}/sheen/sheen.conf"

SHEEN_REPLACES = "${@bb.utils.filter('PACKAGECONFIG', 'psplash', d)}"
RPROVIDES:${PN} += "${SHEEN_REPLACES}"
RCONFLICTS:${PN} += "${SHEEN_REPLACES}"
RREPLACES:${PN} += "${SHEEN_REPLACES}"

# The program comes built and stripped, and needs no library.
INHIBIT_DEFAULT_DEPS = "1"
INHIBIT_PACKAGE_DEBUG_SPLIT = "1"
INHIBIT_PACKAGE_STRIP = "1"
