#!/bin/sh
# An over-the-air update on a running kiosk. `download` and `install-image` stand for your own tools, and each prints
# its percentage, a line at a time.
set -eu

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

choice=$(sheen alert "Update ready" "The kiosk needs to restart to use it." \
    --button "Restart now" --button Later --timeout 60)
if [ "$choice" = Later ]; then systemctl start kiosk.service; else systemctl reboot; fi
