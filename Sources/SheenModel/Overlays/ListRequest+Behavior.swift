import SheenBase
import SheenBehaviors
import SheenProtocol

extension ChoiceBehavior {
    init(for list: ListRequest) {
        self.init(rows: list.items.count, isMultiple: list.isMultiple, buttons: list.buttons.all)
        ticks = list.defaults
        focus = list.focus ?? list.defaults.first ?? 1
    }

    /// The behaviour after a list's items have been replaced, as when a list of networks is refreshed. Ticks and the
    /// focus stay with their items.
    func following(from old: ListRequest, to new: ListRequest) -> ChoiceBehavior {
        let places = new.places(ofItemsIn: old)
        var result = ChoiceBehavior(for: new)
        (result.hasMovedFocus, result.hasUsedSpace) = (hasMovedFocus, hasUsedSpace)
        result.ticks = ticks.compactMap { places[$0 - 1] }.ordered(by: <)
        result.focus = places[currentRow - 1] ?? 1
        switch focusedButton {
        case nil:
            // Where Enter would answer, it must not pick whatever has taken the place of an item that has gone.
            if places[currentRow - 1] == nil && !new.isMultiple { result.focus(on: .ok) }
        case .extra where new.buttons.extras != old.buttons.extras: result.focus = 1
        case let button?: result.focus(on: button)
        }
        return result
    }
}

extension ListRequest {
    /// The outcome for these ticked items. Nil if the list needs exactly one item and none is ticked.
    func outcome(ticking indices: [Int], timedOut: Bool = false) -> Outcome? {
        let choices = choices(at: indices)
        return isMultiple ? .ticked(choices, timedOut: timedOut) : choices.first.map { .chosen($0, timedOut: timedOut) }
    }

    func outcome(ofExtraButton number: Int, after behavior: ChoiceBehavior) -> Outcome {
        .extraButton(number, .ticked(choices(at: behavior.ticks), timedOut: false), current: behavior.currentRow)
    }

    private func choices(at indices: [Int]) -> [Choice] {
        indices.map { Choice(index: $0, title: title(of: $0), bytes: exactNames[$0]) }
    }

    /// The new row, from 1, of each item of an earlier list. An item matches by its whole text, or else by a first line
    /// that is unique in both lists.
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
