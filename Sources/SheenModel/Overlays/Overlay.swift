/// An alert, a list, a prompt or a sheet, with what all displays must agree on about it.
package struct Overlay: Equatable {
    package typealias Serial = Int64

    package let id: String
    /// Tells it from an earlier overlay with the same id.
    package let serial: Serial
    package let owner: UInt32
    /// A sheet's follows what a person does to it.
    package internal(set) var request: OverlayRequest
    package internal(set) var deadline: Double?
    /// Each key or touch puts it off.
    var idleDeadline: Double?
    /// How many requests have said that the last answer was wrong.
    package internal(set) var errorCount: Int = 0
    package internal(set) var interaction: Interaction

    init(_ request: OverlayRequest, id: String, serial: Serial, owner: UInt32, deadline: Double?) {
        self.request = request
        self.id = id
        self.serial = serial
        self.owner = owner
        self.deadline = deadline
        interaction = Interaction(focus: request.traits.firstFocus)
        if case .list(let list) = request { interaction.ticks = list.defaults }
    }

    package var traits: OverlayTraits { request.traits }
    package var isSheet: Bool { if case .sheet = request { true } else { false } }

    package var isPrompt: Bool { if case .prompt = request { true } else { false } }
    /// Whether a sheet's Close button has the focus, which is the only time that it shows.
    package var focusesCloseButton: Bool { isSheet && interaction.focus == PlaygroundControl.close.rawValue }
    var expiry: Double? { [deadline, idleDeadline].compactMap { $0 }.min() }

    /// The titles of an alert's buttons.
    package func buttons(in words: Words) -> [String] {
        guard case .alert(let alert) = request else { return [] }
        return alert.buttons.isEmpty ? [words[.ok]] : alert.buttons
    }

    mutating func renewIdleDeadline(at now: Double) { idleDeadline = traits.idleTimeout.map { now + $0 } }

    /// Takes a request in which its owner has repeated its id. False if that is of another kind.
    mutating func update(with newRequest: OverlayRequest) -> Bool {
        switch (request, newRequest) {
        case (.alert(let old), .alert(var new)):
            new.isDetached = new.isDetached || old.isDetached
            if new.buttons != old.buttons || new.roles.harmless != old.roles.harmless
                || new.destructiveButtons != old.destructiveButtons
            {
                interaction.moveFocus(to: new.focus ?? new.roles.harmless)
            }
            request = .alert(new)
        case (.list(let old), .list(var new)) where new.isMultiple == old.isMultiple:
            new.isDetached = new.isDetached || old.isDetached
            followItems(from: old, to: new)
            request = .list(new)
        case (.prompt(let old), .prompt(let new))
        where new.isSecret == old.isSecret && new.takesOnlyDigits == old.takesOnlyDigits:
            request = newRequest
        case (.sheet(let old), .sheet(var new)):
            new.detent = new.detent ?? old.detent
            if new.showsLog != old.showsLog || new.isPlayground != old.isPlayground { interaction = Interaction() }
            request = .sheet(new)
        default:
            return false
        }
        return true
    }

    /// Ticks and the focus stay with their items, as in a list of networks that is refreshed, unless there are new defaults.
    private mutating func followItems(from old: ListRequest, to new: ListRequest) {
        guard new.defaults == old.defaults else {
            interaction.ticks = new.defaults
            return interaction.moveFocus(to: new.focus ?? new.defaults.first ?? 1)
        }
        guard new.items != old.items || new.buttons != old.buttons else { return }
        let places = new.places(ofItemsIn: old)
        interaction.ticks = interaction.ticks.compactMap { places[$0 - 1] }.ordered(by: <)
        interaction.lastRow = interaction.lastRow.flatMap { places.dropFirst(max(0, $0 - 1)).first ?? nil }
        interaction.focus =
            switch old.focus(interaction) {
            // Where Enter would answer, it must not pick whatever has taken the place of an item that has gone.
            case .row(let row): places[row - 1] ?? (new.isMultiple ? 1 : new.items.count + 1)
            case .ok: new.items.count + 1
            case .cancel: new.buttons.allowsCancelling ? new.items.count + 2 : 1
            case .extra(let number):
                new.buttons.extras == old.buttons.extras ? new.focusCount - new.buttons.extras.count + number : 1
            }
    }
}

extension ListRequest {
    /// Where each item of an earlier list is now, from 1: the same item, or else the only one with the same first line.
    fileprivate func places(ofItemsIn old: ListRequest) -> [Int?] {
        func rows(by key: (Int) -> String, count: Int) -> [String: [Int]] {
            var rows: [String: [Int]] = [:]
            for row in 1...count { rows[key(row), default: []].append(row) }
            return rows
        }
        var byText = rows(by: { items[$0 - 1] }, count: items.count)
        let byTitle = rows(by: title, count: items.count)
        let oldByTitle = rows(by: old.title, count: old.items.count)
        return (1...old.items.count).map { row in
            if byText[old.items[row - 1]]?.isEmpty == false { return byText[old.items[row - 1]]?.removeFirst() }
            let title = old.title(of: row)
            return byTitle[title]?.count == 1 && oldByTitle[title]?.count == 1 ? byTitle[title]?.first : nil
        }
    }
}
