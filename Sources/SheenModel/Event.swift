import SheenBehaviors
import SheenProtocol
import SheenValues

/// Something that has happened. Nothing else changes the model.
package enum Event {
    case command(Command, from: Request)
    /// Nobody will read the reply to that request.
    case withdrawn(Request.ID)
    /// Follows ``Effect/loadTheme(_:for:)``, unless that has failed.
    case themeLoaded(String, Model.Style, for: Request.ID)
    /// The theme's files have changed.
    case themeReloaded(Model.Style)

    /// From a keyboard or a scanner, or else from `key`, `type` or a button on the screen.
    case key(Key, isFromDevice: Bool = false)
    /// Something that a person did to the overlay with that serial number, on any screen.
    case gesture(Gesture, on: Overlay.Serial)
    /// A swipe up on the splash itself.
    case detailsRequested
    /// Someone has touched or pressed something.
    case activity
    case devicesChanged(DeviceState)

    /// The time that ``Model/nextDeadline(after:)`` gave has come.
    case timeout
    case processEnded(Int32, ProcessEnd)
    case displaysChanged(DisplayState)
    /// Everything is drawn and has stopped moving.
    case settled
    /// A program is waiting to switch to another terminal.
    case consoleRequested
    /// A hand-over has come to its end, with or without a successor.
    case handedOver
    /// As by SIGTERM, or once a new daemon has taken the displays.
    case terminated
    /// A new daemon has been given the state.
    case replaced
    /// This daemon has been given the state, without the last one's clients.
    /// Someone who starts a splash anew does not want it handed over.
    case restarted(continuesHandOver: Bool)
}

/// What a person can do to an overlay with a finger.
package enum Gesture: Equatable {
    /// The title is the one that they saw, in case the buttons have just changed.
    case choose(index: Int, title: String)
    /// On the keyboard on the screen, or a prompt's own buttons.
    case press(KeyCap)
    /// One of a list's buttons.
    case pressButton(QuestionButton)
    /// A tap in a prompt's text, before so many of its characters.
    case placeCaret(charactersAfter: Int)
    case scroll(ScrollArea, to: ScrollPosition)
    case moveSheet(to: SheetDetent)
    case dismissSheet
    case activate(PlaygroundControl)
    case setRadius(Double)
}

/// One command's sender, and the name under which its reply comes back.
package struct Request: Equatable {
    package typealias ID = Int64

    package let id: ID
    package let user: UInt32
    package let isInTrustedGroup: Bool

    package init(id: ID, user: UInt32, isInTrustedGroup: Bool = false) {
        self.id = id
        self.user = user
        self.isInTrustedGroup = isInTrustedGroup
    }
}

package enum ProcessEnd {
    /// While it was being watched, so all that it sent has been heard.
    case seen
    /// The same, and the kernel has told that its status was not 0.
    case failed
    /// While no daemon was running. It may have reported its success to nobody.
    case missed
}

/// What the model needs to know of the displays.
package struct DisplayState: Equatable {
    /// Whether any display shows the splash.
    package var hasScreen: Bool = false
    /// False while they have been given up, or belong to another program.
    package var isShowing: Bool = false
    /// By `release`, `hide` or a hand-over.
    package var isGivenUp: Bool = false
    /// Whether a hand-over goes on only as a safeguard.
    package var isStandingBy: Bool = false

    package init() {}
}

/// What the model needs to know of keyboards, and of who waits for one. It is found anew by each daemon, and not saved.
package struct DeviceState: Equatable {
    package var isCapsLocked: Bool = false
    /// That of the text console's keymap. Nil where no input devices are read.
    package var consoleLayout: KeyboardLayout?
    /// The keys that scripts are waiting for. Enter also stands for any key.
    package var awaitedKeys: [Key] = []

    package init() {}
}
