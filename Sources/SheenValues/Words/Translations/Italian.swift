extension Translation {
    static var italian: Translation {
        Translation(
            "it",
            """
            boot = Avvio in corso
            update = Installazione dell’aggiornamento
            shutdown = Arresto in corso
            reboot = Riavvio in corso
            failure = Si è verificato un errore
            update-note = Non spegnere.
            update-failure = Aggiornamento non riuscito
            stopped = Il programma si è interrotto prima di terminare.
            done = Fatto
            update-done = Aggiornamento installato
            retry = Non ha funzionato. Riprova.
            continue = Continua
            caps-lock = Bloc Maiusc è attivo
            reveal = Mostra
            conceal = Nascondi
            help = Aiuto
            extra = Altro
            yes = Sì
            no = No
            close = Chiudi
            back = Indietro
            year = Anno
            month = Mese
            day = Giorno
            hour = Ora
            minute = Minuto
            details = Dettagli
            no-details = Ancora niente da mostrare.
            ok = OK
            cancel = Annulla
            shift = Maiusc
            erase = Canc
            percent = {}%
            seconds-left = Manca meno di un minuto.
            minute-left = Manca circa un minuto.
            minutes-left = Manca circa {} minuto.|Mancano circa {} minuti.
            hours-left = Manca circa {} ora.|Mancano circa {} ore.
            size-units = B|kB|MB|GB|TB
            decimal-mark = ,
            size-of = {} di {}
            speed = {}/s
            playground-radius = Raggio degli angoli
            playground-grabber = Maniglia
            playground-edge = Fissato al bordo
            playground-dim = Oscura lo sfondo
            playground-stack = Apri un altro pannello
            playground-stacked = Altro pannello
            """)
    }
}
