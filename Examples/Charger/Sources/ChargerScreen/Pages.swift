import Sheen

/// All that shows for a state of the charger.
func page(for charger: Charger) -> Node {
    Tabs(selection: charger.$tab) {
        Tab(charger.say("Charge", "الشحن"), icon: .bolt) {
            if charger.isCharging { charging(charger) } else { idle(charger) }
        }
        Tab(charger.say("History", "السجل"), icon: .clock) { history(charger) }
        Tab(charger.say("Settings", "الإعدادات"), icon: .sliders) { settings(charger) }
    }
}

private func heading(_ charger: Charger) -> Node {
    Row(alignment: .baseline) {
        Text(charger.say("Bay 4", "الموقف 4")).font(.title)
        Gap()
        Now { time, _ in Text("\(time)").font(weight: .regular).font(.headline) }
    }
}

private func idle(_ charger: Charger) -> Node {
    Overlaid(.top) {
        Pager(selection: charger.$photo, label: charger.say("Photographs", "الصور")) {
            for name in ["dawn", "noon", "dusk"] { Photo("\(charger.folder)/\(name).jpg", fit: .cover) }
        }
        Column {
            heading(charger)
            Text(
                markdown: charger.say(
                    "Plug in, and pay **€0.49** a kWh", "وصّل السيارة وادفع **€0.49** لكل كيلوواط ساعة"))
            Action(charger.say("Start charging", "ابدأ الشحن"), role: .prominent, action: charger.start)
        }
        .color(.white).padding(14).background(Color(grey: 0, alpha: 0.5), cornerRadius: 16, blur: 14)
        .maximumWidth(340).padding(16)
    }
}

private func charging(_ charger: Charger) -> Node {
    let stop = charger.say("Stop", "إيقاف")
    return Adaptive { screen in
        Column {
            if screen.height > 300 { heading(charger) }
            Grid(columns: screen.width > screen.height ? 2 : 1) {
                Column {
                    Gauge(charger.level).color(Color(hex: 0x2FC47C)).label(charger.say("Battery", "البطارية"))
                    Action(stop) { charger.asksToStop = true }
                }
                .card()
                Column(spacing: 4) {
                    Row(spacing: 5, alignment: .baseline) {
                        Text((charger.kilowatts.last ?? .nan).text(decimals: 1)).font(.large)
                        Text(charger.say("kW", "كيلوواط")).faint()
                    }
                    Chart(charger.kilowatts, style: .area, capacity: Charger.capacity).label(
                        charger.say("Power", "القدرة"))
                }
                .card()
            }
        }
        .padding()
    }
    .alert(charger.say("Stop charging?", "إيقاف الشحن؟"), isOpen: charger.$asksToStop) {
        Action(charger.say("Go on", "متابعة"), role: .cancel) {}
        Action(stop, role: .destructive, action: charger.stop)
    }
}

@NodeBuilder private func history(_ charger: Charger) -> Node {
    if charger.sessions.isEmpty {
        Text(charger.say("Nothing has been charged yet", "لم يتم الشحن بعد")).faint()
    } else {
        List(charger.sessions, id: { $0.number }) { Value("\($0.end)", $0.energy.text(decimals: 1) + " kWh") }
            .maximumWidth(600).padding()
    }
}

private func settings(_ charger: Charger) -> Node {
    func saved<Setting>(_ setting: Binding<Setting>) -> Binding<Setting> {
        setting.onSet { _ in charger.saveSettings() }
    }
    return Form {
        Section(charger.say("Charging", "الشحن")) {
            Slide(charger.say("Current", "التيار"), charger.$amperes, in: 6...63, step: 1, unit: "A") { _ in
                charger.saveSettings()
            }
            TimePicker(charger.say("Departure", "المغادرة"), saved(charger.$departure), minuteStep: 5)
        }
        Section(charger.say("Screen", "الشاشة")) {
            Switch(charger.say("Dark", "داكن"), saved(charger.$isDark))
            Segments(
                charger.say("Language", "اللغة"), saved(charger.$isArabic), [(false, "English"), (true, "العربية")])
        }
    }
}
