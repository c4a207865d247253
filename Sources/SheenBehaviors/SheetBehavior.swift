import SheenValues

/// What keys do to a sheet, once its controls have had their turn.
package struct SheetBehavior: Equatable {
    /// What only the sheet's owner knows.
    package struct Situation {
        /// False if what is behind the sheet still takes input.
        package var isModal: Bool
        package var isDismissible: Bool = true
        /// Whether Enter is meant for something else, such as a control that has the focus.
        package var isEnterTaken: Bool = false
        /// The lowest and the highest of its detents.
        package var detents: (low: SheetDetent, high: SheetDetent) = (.medium, .large)

        package init(isModal: Bool) { self.isModal = isModal }
    }

    /// What the sheet's owner is to do after a key.
    package enum Action: Equatable {
        case dismiss
        /// Scroll the content. If there is nowhere to scroll to, go to the detent.
        case scroll(Key, otherwise: SheetDetent?)
        /// The key is for what lies behind the sheet.
        case passOn
    }

    /// Whether the Close button has the focus, which is the only time that it shows. It tells someone with two or three
    /// hardware buttons, and so no Escape, what Enter does.
    package var focusesCloseButton: Bool = false

    package init() {}

    package mutating func handle(_ key: Key, in sheet: Situation) -> Action? {
        let closes = key == .escape || (focusesCloseButton ? key.activates : key == .enter && !sheet.isEnterTaken)
        if closes { return sheet.isDismissible ? .dismiss : nil }
        if key == .up || key == .down { focusesCloseButton = sheet.isDismissible }
        switch key {
        case .up, .pageUp: return .scroll(key, otherwise: sheet.detents.high)
        case .down, .pageDown: return .scroll(key, otherwise: sheet.detents.low)
        case .home, .end: return .scroll(key, otherwise: nil)
        default: return sheet.isModal ? nil : .passOn
        }
    }
}
