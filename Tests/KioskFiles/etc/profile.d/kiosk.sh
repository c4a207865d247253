# shellcheck shell=sh
# As on many a Raspberry Pi, the user who is logged in on the first terminal starts X.
if [ "$USER" = kiosk ] && [ "$(tty)" = /dev/tty1 ]; then exec startx /usr/local/bin/kiosk-application -- -background none; fi
