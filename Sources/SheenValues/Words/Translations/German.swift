extension Translation {
    static var german: Translation {
        Translation(
            "de",
            """
            boot = Wird gestartet
            update = Update wird installiert
            shutdown = Wird heruntergefahren
            reboot = Wird neu gestartet
            failure = Ein Fehler ist aufgetreten
            update-note = Nicht ausschalten.
            update-failure = Das Update ist fehlgeschlagen
            stopped = Das Programm wurde vorzeitig beendet.
            done = Fertig
            update-done = Update installiert
            retry = Das hat nicht geklappt. Bitte erneut versuchen.
            continue = Weiter
            caps-lock = Feststelltaste ist aktiv
            reveal = Anzeigen
            conceal = Verbergen
            help = Hilfe
            extra = Extra
            yes = Ja
            no = Nein
            close = Schließen
            back = Zurück
            year = Jahr
            month = Monat
            day = Tag
            hour = Stunde
            minute = Minute
            details = Details
            no-details = Noch keine Einträge.
            ok = OK
            cancel = Abbrechen
            shift = Umsch
            erase = Entf
            percent = {} %
            seconds-left = Noch weniger als eine Minute.
            minute-left = Noch etwa eine Minute.
            minutes-left = Noch etwa {} Minute.|Noch etwa {} Minuten.
            hours-left = Noch etwa {} Stunde.|Noch etwa {} Stunden.
            size-units = B|kB|MB|GB|TB
            decimal-mark = ,
            size-of = {} von {}
            speed = {}/s
            playground-radius = Eckenradius
            playground-grabber = Griff
            playground-edge = Am Rand verankert
            playground-dim = Hintergrund abdunkeln
            playground-stack = Weiteres Blatt öffnen
            playground-stacked = Weiteres Blatt
            """)
    }
}
