#!/bin/bash
# shellcheck disable=SC2154

check() { require_binaries sheen; }

depends() { echo systemd; }

installkernel() {
    # shellcheck disable=SC2046
    hostonly='' instmods $(/usr/lib/sheen/initramfs-modules)
}

install() {
    local file unit
    inst_multiple sheen "$systemdsystemunitdir/sheen-initrd.service"
    /usr/lib/sheen/initramfs-files | while read -r file; do inst_simple "$file"; done
    for unit in emergency.service rescue.service dracut-emergency.service systemd-ask-password-console.service plymouth-.service; do
        inst_simple "$systemdsystemunitdir/$unit.d/sheen.conf"
    done
    $SYSTEMCTL -q --root "$initdir" add-wants sysinit.target sheen-initrd.service
}
