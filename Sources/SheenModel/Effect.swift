import SheenBase
import SheenProtocol
import SheenValues

/// Something that the model wants done. Effects are carried out in their order.
package enum Effect: Equatable {
    case reply(Reply, to: Request.ID)
    /// The reply to a detached question, sent once the state is saved. Otherwise, after a crash, the asker could find
    /// an earlier question or answer under its id.
    case replyOnceSaved(Reply, to: Request.ID)
    /// Saves the state at once. A failure and an answer need this, since a crash must not undo them.
    case saveNow
    /// The reply to a request that was waiting for an overlay.
    case answer(Outcome, to: Request.ID)
    /// A question has ended, which subscribers to the events may hear of.
    case announce(Answer)
    /// Only a trusted user is told of the keyboard's page and of a prompt's frames, which give away what is typed.
    case sendStatus(to: Request.ID, isTrusted: Bool)
    case sendScreenshot(to: Request.ID)
    /// Loads a theme by name or path. The load ends in ``Event/themeLoaded(_:_:for:)`` or a refusal.
    case loadTheme(String, for: Request.ID)

    /// The state has changed, so the views must be updated and the state saved.
    case stateChanged
    case moveBar(BarMove)
    /// Changes the text that has been typed into that prompt, which is kept beside the model.
    case edit(Overlay.Serial, Key)
    case placeCaret(Overlay.Serial, charactersAfter: Int)
    /// Scrolls an overlay for a key. Only a screen knows whether there is room to scroll. If there is none, the
    /// `otherwise` gesture happens.
    case scroll(Overlay.Serial, Key, otherwise: Gesture?)
    /// Passes on a key that no overlay has used.
    case passOn(Key)

    // Input as if from a device. It comes back as keys and gestures.
    case press(Key)
    case type(WipedBytes)
    case tap(Point, for: Request.ID)
    case drag(from: Point, to: Point, seconds: Double, for: Request.ID)

    case displays(DisplayAction)
    /// Records that some form of `quit` has been accepted. The record must survive a crash before the sender gets its
    /// reply.
    case saveEndRequest(Command)
    case exit
}

package enum DisplayAction: Equatable {
    case release, hide, resume, take
    case handOver(timeout: Double)
    /// A hand-over to a program that has taken a card unannounced, and may only be probing it.
    case giveWay(timeout: Double)
    /// A hand-over to another daemon, which needs no help with terminals.
    case makeWay(timeout: Double)
    /// Hides the splash, if a program is waiting to switch to another terminal.
    case yieldToConsole
    case setPower(DisplayPower)
}

/// How the bar gets to where the state says that it is.
package struct BarMove: Equatable {
    /// The fraction of the bar to jump to before the animation starts.
    package var start: Double?
    package var timing: Timing

    package init(start: Double? = nil, timing: Timing) {
        self.start = start
        self.timing = timing
    }

    static func jump(to fraction: Double) -> BarMove { BarMove(start: fraction, timing: Timing(duration: 0)) }

    /// Merges two moves that come before the same frame. Of the earlier move, only its jump can be seen.
    package func following(_ earlier: BarMove?) -> BarMove { BarMove(start: start ?? earlier?.start, timing: timing) }
}
