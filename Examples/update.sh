#!/bin/sh
# An over-the-air update on a running kiosk. `download` and `install-image` stand for your own tools, and each prints
# its percentage, a line at a time.
set -eu

# However this script ends, short of a reboot, the kiosk runs again. Its unit takes the screen over from Sheen.
installed=no
back_to_kiosk() {
    if [ $installed = no ] && sheen fail "The update did not finish."; then sleep 5; fi
    systemctl restart kiosk.service
}
trap back_to_kiosk EXIT
trap 'exit 1' HUP INT TERM

# --take has the kiosk's compositor let go of the screen now, so that nothing else is seen while it exits.
sheen start --mode update --take
sheen mode update --watch $$
systemctl stop kiosk.service

sheen phase 0 40
sheen message "Downloading"
sheen run --format percent -- download >/dev/null

sheen phase 40 100
sheen message "Installing"
sheen run --format percent -- install-image >/dev/null
installed=yes
sheen "done"

# Later is the cancel button, for which the status is 1.
if sheen alert "Update ready" "The kiosk needs to restart to use it." \
    --button "Restart now" --button Later --default 1 --cancel 2 --timeout 60 >/dev/null; then
    systemctl reboot
    trap - EXIT
fi
