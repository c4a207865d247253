extension Translation {
    static var spanish: Translation {
        Translation(
            "es",
            """
            boot = Iniciando
            update = Instalando la actualización
            shutdown = Apagando
            reboot = Reiniciando
            failure = Se ha producido un error
            update-note = No apague el equipo.
            update-failure = La actualización ha fallado
            stopped = El programa se detuvo antes de terminar.
            done = Listo
            update-done = Actualización instalada
            retry = No ha funcionado. Inténtelo de nuevo.
            continue = Continuar
            caps-lock = Bloq Mayús está activado
            reveal = Mostrar
            conceal = Ocultar
            help = Ayuda
            extra = Extra
            yes = Sí
            no = No
            close = Cerrar
            back = Atrás
            year = Año
            month = Mes
            day = Día
            hour = Hora
            minute = Minuto
            details = Detalles
            no-details = Aún no hay nada que mostrar.
            ok = Aceptar
            cancel = Cancelar
            shift = Mayús
            erase = Borrar
            percent = {} %
            seconds-left = Queda menos de un minuto.
            minute-left = Queda alrededor de un minuto.
            minutes-left = Queda {} minuto.|Quedan unos {} minutos.
            hours-left = Queda {} hora.|Quedan unas {} horas.
            size-units = B|kB|MB|GB|TB
            decimal-mark = ,
            size-of = {} de {}
            speed = {}/s
            playground-radius = Radio de las esquinas
            playground-grabber = Tirador
            playground-edge = Fijado al borde
            playground-dim = Oscurecer el fondo
            playground-stack = Abrir otro panel
            playground-stacked = Otro panel
            """)
    }
}
