import Sheen

/// All that shows for a state of the setup. The language also gives the layout its direction, and the keyboard its keys.
func page(for setup: Setup) -> Node {
    let words = Translation.all[setup.language]
    let heading = [words.welcome, words.network, setup.network ?? "", words.ready][setup.step.rawValue]
    return Adaptive { screen in
        let isSmall = min(screen.width, screen.height) < 300
        Column(spacing: isSmall ? 6 : 14) {
            Row {
                Photo(setup.logo).size(height: isSmall ? 32 : 48)
                Text(heading).font(isSmall ? .headline : .title).lineLimit(2).grow()
                Gauge(setup.checked, sweep: 360).size(width: isSmall ? 40 : 60, height: isSmall ? 40 : 60)
            }
            question(for: setup, words)
            if !setup.problem.isEmpty { Themed { Text(setup.problem).color($0.failure.textColor) } }
            buttons(for: setup, words)
        }
        .maximumWidth(440).padding(isSmall ? 6 : 14)
    }
    .language(Language(words.code))
}

@NodeBuilder private func question(for setup: Setup, _ words: Translation) -> Node {
    switch setup.step {
    case .language:
        List(Translation.all.indices) { index in
            Item(Translation.all[index].name, isSelected: index == setup.language) { setup.language = index }
        }
        .textAlignment(.left).grow(0)
    case .network where setup.networks.isEmpty:
        Overlaid {
            Row {
                Busy()
                Text(words.searching).faint()
            }
        }
    case .network:
        List(setup.networks) { name in
            Item(name, signs: [.lock], isSelected: name == setup.network) { setup.network = name }
        }
        .grow(0)
    case .password:
        Entry("", setup.$password, kind: .secret, placeholder: words.password, onSubmit: setup.proceed).focused()
    case .done:
        Themed { Symbol(.check, size: 84).color($0.accent) }
    }
}

private func buttons(for setup: Setup, _ words: Translation) -> Node {
    Row {
        if setup.step != .language { Action(words.back, action: setup.goBack).grow() }
        if setup.step != .done {
            Action(words.next, role: .prominent, action: setup.proceed)
                .disabled(setup.step == .network && setup.network == nil).grow()
        }
    }
}
