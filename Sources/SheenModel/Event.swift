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

    /// A key from a keyboard or a scanner, or else from the `key` or `type` command or a button on the screen.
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
    /// Another program has become master of a card that was shared.
    case cardTaken
    /// That program has let go again without drawing.
    case cardFreed
    /// A hand-over has come to its end, with or without a successor.
    case handedOver
    /// The daemon must end, as after SIGTERM, or once a new daemon has taken the displays.
    case terminated
    /// A new daemon has been given the state.
    case replaced
    /// This daemon has inherited the state, without the previous daemon's clients.
    /// `continuesHandOver` is false if someone has started the splash anew, and so does not want it handed over.
    case restarted(continuesHandOver: Bool)
}

/// What a person can do to an overlay with a finger.
package enum Gesture: Equatable {
    /// A tap on an alert's button or a list's row. The title is what the person saw, in case the choices have just
    /// changed.
    case choose(index: Int, title: String)
    /// A tap on the on-screen keyboard, or on one of a prompt's own buttons.
    case press(KeyCap)
    /// One of a list's buttons.
    case pressButton(QuestionButton)
    /// A tap in a prompt's text, with the number of characters that follow the tapped point.
    case placeCaret(charactersAfter: Int)
    case scroll(ScrollArea, to: ScrollPosition)
    case moveSheet(to: SheetDetent)
    case dismissSheet
    case activate(PlaygroundControl)
    case setRadius(Double)
}

/// One command's sender, and the id under which its reply comes back.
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
    /// The process ended while it was being watched, so all of its commands have been received.
    case seen
    /// As `seen`, and the kernel has reported an exit status other than 0.
    case failed
    /// The process ended while no daemon was running, so its report of success may have been lost.
    case missed
}

/// What the model needs to know of the displays.
package struct DisplayState: Equatable {
    /// Whether any display shows the splash.
    package var hasScreen: Bool = false
    /// False while the displays have been given up, or belong to another program.
    package var isShowing: Bool = false
    /// Whether the displays have been given up, by `release`, `hide` or a hand-over.
    package var isGivenUp: Bool = false
    /// Whether a hand-over goes on only as a safeguard: a successor has drawn, or the picture stays by itself.
    package var isStandingBy: Bool = false

    package init() {}
}

/// What the model needs to know of keyboards and awaited keys. Each daemon reads it anew, so it is not saved.
package struct DeviceState: Equatable {
    package var isCapsLocked: Bool = false
    /// The layout of the text console's keymap. Nil where no input devices are read.
    package var consoleLayout: KeyboardLayout?
    /// The keys that scripts are waiting for. Enter also stands for any key.
    package var awaitedKeys: [Key] = []

    package init() {}
}
