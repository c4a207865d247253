extension Translation {
    static var russian: Translation {
        Translation(
            "ru",
            """
            boot = Запуск
            update = Установка обновления
            shutdown = Выключение
            reboot = Перезагрузка
            failure = Произошла ошибка
            update-note = Не выключайте питание.
            update-failure = Не удалось установить обновление
            stopped = Программа остановилась, не завершив работу.
            done = Готово
            update-done = Обновление установлено
            retry = Не получилось. Попробуйте ещё раз.
            continue = Продолжить
            caps-lock = Включён Caps Lock
            reveal = Показать
            conceal = Скрыть
            help = Справка
            extra = Ещё
            yes = Да
            no = Нет
            close = Закрыть
            back = Назад
            year = Год
            month = Месяц
            day = День
            hour = Час
            minute = Минута
            details = Подробности
            no-details = Пока ничего нет.
            ok = ОК
            cancel = Отмена
            shift = Shift
            erase = Стереть
            percent = {} %
            seconds-left = Осталось меньше минуты.
            minute-left = Осталось около минуты.
            minutes-left = Осталась примерно {} минута.|Осталось примерно {} минуты.|Осталось примерно {} минут.
            hours-left = Остался примерно {} час.|Осталось примерно {} часа.|Осталось примерно {} часов.
            size-units = Б|кБ|МБ|ГБ|ТБ
            decimal-mark = ,
            size-of = {} из {}
            speed = {}/с
            playground-radius = Радиус углов
            playground-grabber = Маркер
            playground-edge = У края экрана
            playground-dim = Затемнять фон
            playground-stack = Открыть ещё панель
            playground-stacked = Ещё одна панель
            """)
    }
}
