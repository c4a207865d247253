extension Translation {
    static var polish: Translation {
        Translation(
            "pl",
            """
            boot = Uruchamianie
            update = Instalowanie aktualizacji
            shutdown = Wyłączanie
            reboot = Ponowne uruchamianie
            failure = Wystąpił błąd
            update-note = Nie wyłączaj urządzenia.
            update-failure = Aktualizacja nie powiodła się
            stopped = Program zatrzymał się przed ukończeniem.
            done = Gotowe
            update-done = Zainstalowano aktualizację
            retry = Nie udało się. Spróbuj ponownie.
            continue = Dalej
            caps-lock = Caps Lock jest włączony
            reveal = Pokaż
            conceal = Ukryj
            help = Pomoc
            extra = Więcej
            yes = Tak
            no = Nie
            close = Zamknij
            back = Wstecz
            year = Rok
            month = Miesiąc
            day = Dzień
            hour = Godzina
            minute = Minuta
            details = Szczegóły
            no-details = Na razie brak wpisów.
            ok = OK
            cancel = Anuluj
            shift = Shift
            erase = Usuń
            percent = {}%
            seconds-left = Pozostało mniej niż minuta.
            minute-left = Pozostała około minuta.
            minutes-left = Jeszcze ok. {} minuta.|Jeszcze ok. {} minuty.|Jeszcze ok. {} minut.
            hours-left = Jeszcze ok. {} godzina.|Jeszcze ok. {} godziny.|Jeszcze ok. {} godzin.
            size-units = B|kB|MB|GB|TB
            decimal-mark = ,
            size-of = {} z {}
            speed = {}/s
            playground-radius = Promień rogów
            playground-grabber = Uchwyt
            playground-edge = Przy krawędzi
            playground-dim = Przyciemnij tło
            playground-stack = Otwórz kolejny panel
            playground-stacked = Kolejny panel
            """)
    }
}
