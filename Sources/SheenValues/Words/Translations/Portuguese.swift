extension Translation {
    static var portuguese: Translation {
        Translation(
            "pt",
            """
            boot = Iniciando
            update = Instalando a atualização
            shutdown = Desligando
            reboot = Reiniciando
            failure = Ocorreu um erro
            update-note = Não desligue.
            update-failure = A atualização falhou
            stopped = O programa parou antes de terminar.
            done = Concluído
            update-done = Atualização instalada
            retry = Não funcionou. Tente novamente.
            continue = Continuar
            caps-lock = Caps Lock está ativado
            reveal = Mostrar
            conceal = Ocultar
            help = Ajuda
            extra = Extra
            yes = Sim
            no = Não
            close = Fechar
            back = Voltar
            year = Ano
            month = Mês
            day = Dia
            hour = Hora
            minute = Minuto
            details = Detalhes
            no-details = Ainda não há nada para mostrar.
            ok = OK
            cancel = Cancelar
            shift = Shift
            erase = Apagar
            percent = {}%
            seconds-left = Falta menos de um minuto.
            minute-left = Falta cerca de um minuto.
            minutes-left = Falta cerca de {} minuto.|Faltam cerca de {} minutos.
            hours-left = Falta cerca de {} hora.|Faltam cerca de {} horas.
            size-units = B|kB|MB|GB|TB
            decimal-mark = ,
            size-of = {} de {}
            speed = {}/s
            playground-radius = Raio dos cantos
            playground-grabber = Alça
            playground-edge = Preso à borda
            playground-dim = Escurecer o fundo
            playground-stack = Abrir outro painel
            playground-stacked = Outro painel
            """)
    }
}
