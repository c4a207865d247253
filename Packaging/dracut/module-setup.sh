#!/bin/bash
# shellcheck disable=SC2154

check() { require_binaries sheen; }

depends() { echo systemd; }

installkernel() {
    # shellcheck disable=SC2046
    hostonly='' instmods $(/usr/lib/sheen/initramfs-modules)
}

install() {
    local file
    inst_multiple sheen "$systemdsystemunitdir/sheen-initrd.service"
    /usr/lib/sheen/initramfs-files | while read -r file; do inst "$file"; done
    for file in "$systemdsystemunitdir"/{{emergency,rescue,dracut-emergency,plymouth-}.service,systemd-ask-password-console.*}.d/*sheen.conf; do
        inst_simple "$file"
    done
    $SYSTEMCTL -q --root "$initdir" add-wants sysinit.target sheen-initrd.service
}
