#!/bin/bash
# shellcheck disable=SC2154

check() { require_binaries /usr/bin/sheen; }

depends() { echo systemd; }

installkernel() {
    # shellcheck disable=SC2046
    hostonly='' instmods $(/usr/lib/sheen/initramfs-modules)
}

install() {
    local file units=/usr/lib/systemd/system
    inst_simple "$units/sheen-initrd.service"
    /usr/lib/sheen/initramfs-files "$initdir" | while read -r file; do
        inst "$file"
        # dracut looks only for what executable files need, and only once all modules have run.
        [[ $file != *.so.* ]] || ldd "$file" | awk '$3 ~ /^\// { print $3 }' | while read -r needed; do inst "$needed"; done
    done
    inst_binary /usr/lib/sheen/sheen-initramfs /usr/bin/sheen
    for file in "$units"/{{emergency,rescue,dracut-emergency,plymouth-}.service,systemd-ask-password-console.*}.d/*sheen.conf; do
        inst_simple "$file"
    done
    $SYSTEMCTL -q --root "$initdir" add-wants sysinit.target sheen-initrd.service
}
