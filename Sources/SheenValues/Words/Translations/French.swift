extension Translation {
    static var french: Translation {
        Translation(
            "fr",
            """
            boot = Démarrage
            update = Installation de la mise à jour
            shutdown = Arrêt en cours
            reboot = Redémarrage
            failure = Une erreur s’est produite
            update-note = N’éteignez pas l’appareil.
            update-failure = La mise à jour a échoué
            stopped = Le programme s’est arrêté avant la fin.
            done = Terminé
            update-done = Mise à jour installée
            retry = Cela n’a pas fonctionné. Réessayez.
            continue = Continuer
            caps-lock = Verr. Maj est activé
            reveal = Afficher
            conceal = Masquer
            help = Aide
            extra = Autre
            yes = Oui
            no = Non
            close = Fermer
            back = Retour
            year = Année
            month = Mois
            day = Jour
            hour = Heure
            minute = Minute
            details = Détails
            no-details = Rien à afficher pour le moment.
            ok = OK
            cancel = Annuler
            shift = Maj
            erase = Suppr
            percent = {} %
            seconds-left = Il reste moins d’une minute.
            minute-left = Il reste environ une minute.
            minutes-left = Il reste environ {} minute.|Il reste environ {} minutes.
            hours-left = Il reste environ {} heure.|Il reste environ {} heures.
            size-units = o|ko|Mo|Go|To
            decimal-mark = ,
            size-of = {} sur {}
            speed = {}/s
            playground-radius = Rayon des coins
            playground-grabber = Poignée
            playground-edge = Fixé au bord
            playground-dim = Assombrir l’arrière-plan
            playground-stack = Ouvrir un autre volet
            playground-stacked = Autre volet
            """)
    }
}
