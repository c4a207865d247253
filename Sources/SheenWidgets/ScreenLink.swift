import SheenLayers
import SheenSystem
import SheenValues

/// What layers may ask of the screen that they are on. They inherit it, and it does not keep that screen alive.
package final class ScreenLink {
    /// Grows whenever code of the program's has run, and so may have changed its state.
    package private(set) var revision: Int = 0
    /// In points.
    package var size: Size = .zero
    package var hasKeyboardBelow: Bool = false
    package var problems: ProblemLog?
    /// Gives the local time, and has the revision grow when the next minute begins.
    package var followClock: (() -> (time: TimeOfDay, day: CalendarDay))?
    package var presentDialog: ((Dialog) -> Void)?
    package var presentSheet: ((Sheet) -> Void)?

    package init() {}

    package func noteHandler() { revision &+= 1 }
}

extension Layer {
    /// Nil while it is on no screen of an application. The unchecked cast is safe, since only a link is ever stored.
    package final var screenLink: ScreenLink? {
        inherited.values.screen.map { unsafeDowncast($0, to: ScreenLink.self) }
    }
}
