#!/bin/sh
# An over-the-air update on a running kiosk. `download` and `install-image` stand for your own tools, and each prints
# its percentage, a line at a time.
set -eu

sheen start --mode update
sheen mode update --watch $$

# The splash takes the display as soon as it is free. A compositor shows its terminal's text as it exits, so first
# switch to the splash's terminal, which has it let go.
chvt 63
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
