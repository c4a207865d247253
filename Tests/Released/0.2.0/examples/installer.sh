#!/bin/sh
# A whole installation by touch. It only pretends, and writes to no disk: `list_disks` and `work` are where yours differs.
# The PIN is 2468 and the Wi-Fi password is Grüße. The first try at copying fails, to show how that looks.
set -eu

# Usage: say ENGLISH GERMAN ARABIC
say() { case $language in de) echo "$2" ;; ar) echo "$3" ;; *) echo "$1" ;; esac }

# One line for each disk, with a tab before its second line.
list_disks() {
    for number in 1 2 3 4 5 6 7 8 9 10 11 12; do
        printf '%s %s\tnvme%sn1 · %s GB\n' "$(say Disk Laufwerk قرص)" $number $((number - 1)) $((number * 64))
    done
}

# Usage: work STEP
work() {
    for percent in 25 50 75 100; do
        [ "$1" != 3 ] || sheen step 3 "$((percent * 12)) / 1200 MiB"
        sheen progress $percent --duration 0.3
        sleep 0.3
        [ "$1-$percent-$try" != 3-50-1 ] || return 1
    done
}

choose_language() {
    case $(sheen choose Language --item English --item Deutsch --item العربية --default 1 --no-cancel) in
    Deutsch) language=de ;;
    العربية) language='ar' ;;
    *) language=en ;;
    esac
    sheen language $language
    back=$(say Back Zurück رجوع)
}

# Fails if the person wants to go back.
choose_disk() {
    disk=$(list_disks | sheen choose "$(say 'Choose a disk' 'Laufwerk wählen' 'اختر قرصًا')" \
        --cancel-button "$back" --ok-button "$(say Continue Weiter متابعة)") || return
    erase=$(say Erase Löschen مسح)
    answer=$(sheen alert "$(say "Erase $disk?" "$disk löschen?" "مسح $disk؟")" \
        "$(say 'This cannot be undone.' 'Das lässt sich nicht rückgängig machen.' 'لا يمكن التراجع عن ذلك.')" \
        --button "$back" --button "$erase" --cancel 1 --destructive 2) || return
    [ "$answer" = "$erase" ]
}

# Usage: ask_for EXPECTED PROMPT WRONG [OPTION]...
ask_for() {
    expected=$1 prompt=$2 wrong=$3 error=
    shift 3
    while :; do
        typed=$(sheen ask "$prompt" --secret --error "$error" --cancel-button "$back" "$@") || return
        [ "$typed" != "$expected" ] || return 0
        error=$wrong
    done
}

ask_for_secrets() {
    ask_for 2468 "$(say 'Enter the service PIN' 'Service-PIN eingeben' 'أدخل رمز الخدمة')" \
        "$(say 'That PIN was wrong.' 'Die PIN war falsch.' 'الرمز غير صحيح.')" --digits --idle 120 &&
        ask_for Grüße "$(say 'Wi-Fi password' 'WLAN-Passwort' 'كلمة مرور الشبكة')" \
            "$(say 'That password was wrong.' 'Das Passwort war falsch.' 'كلمة المرور غير صحيحة.')"
}

# Fails if the person gives up.
offer_retry() {
    cause=$(say 'The disk did not answer.' 'Das Laufwerk hat nicht geantwortet.' 'لم يستجب القرص.')
    code="$(say 'Support code' 'Support-Code' 'رمز الدعم') E-$1$try"
    again=$(say 'Try again' 'Erneut versuchen' 'أعد المحاولة')
    sheen fail "$cause $code"
    sleep 1.5
    [ "$(sheen alert "$cause" "$code" --qr "https://example.com/help/E-$1$try" \
        --button "$again" --button "$(say 'Give up' Aufgeben تخلٍّ)")" = "$again" ]
}

install_system() {
    sheen mode update --watch $$
    sheen title "$(say Installing 'Wird installiert' 'جارٍ التثبيت')"
    sheen steps --weights 1,1,6,2 "$(say 'Check the package' 'Paket prüfen' 'فحص الحزمة')" \
        "$(say 'Prepare the disk' 'Laufwerk vorbereiten' 'تهيئة القرص')" \
        "$(say 'Copy the system' 'System kopieren' 'نسخ النظام')" \
        "$(say 'Install the boot loader' 'Bootloader installieren' 'تثبيت محمّل الإقلاع')"
    for step in 1 2 3 4; do
        try=1
        until sheen step $step && work $step; do
            offer_retry $step || exit 1
            try=$((try + 1))
        done
    done
    sheen title "$(say 'Installation complete' 'Installation abgeschlossen' 'اكتمل التثبيت')"
    sheen "done" "$(say 'You can switch off now.' 'Sie können jetzt ausschalten.' 'يمكنك إطفاء الجهاز الآن.')"
}

# Nothing is being written yet, so the update's title, warning and bar wait.
sheen start --mode update
sheen title ''
sheen note ' '
sheen progress none
choose_language
until choose_disk && ask_for_secrets; do choose_language; done
install_system
