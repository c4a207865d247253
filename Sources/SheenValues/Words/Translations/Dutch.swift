extension Translation {
    static var dutch: Translation {
        Translation(
            "nl",
            """
            boot = Opstarten
            update = Update wordt geïnstalleerd
            shutdown = Afsluiten
            reboot = Opnieuw opstarten
            failure = Er is iets misgegaan
            update-note = Niet uitschakelen.
            update-failure = De update is mislukt
            stopped = Het programma is voortijdig gestopt.
            done = Klaar
            update-done = Update geïnstalleerd
            retry = Dat is niet gelukt. Probeer het opnieuw.
            continue = Doorgaan
            caps-lock = Caps Lock staat aan
            reveal = Tonen
            conceal = Verbergen
            help = Help
            extra = Extra
            yes = Ja
            no = Nee
            close = Sluiten
            back = Terug
            year = Jaar
            month = Maand
            day = Dag
            hour = Uur
            minute = Minuut
            details = Details
            no-details = Nog niets te tonen.
            ok = OK
            cancel = Annuleren
            shift = Shift
            erase = Wis
            percent = {}%
            seconds-left = Nog minder dan een minuut.
            minute-left = Nog ongeveer een minuut.
            minutes-left = Nog ongeveer {} minuut.|Nog ongeveer {} minuten.
            hours-left = Nog ongeveer {} uur.
            size-units = B|kB|MB|GB|TB
            decimal-mark = ,
            size-of = {} van {}
            speed = {}/s
            playground-radius = Hoekradius
            playground-grabber = Greep
            playground-edge = Vast aan de rand
            playground-dim = Achtergrond dimmen
            playground-stack = Nog een paneel openen
            playground-stacked = Nog een paneel
            """)
    }
}
