import SheenBase
import SheenProtocol
import SheenValues

/// Something that the model wants done. Effects are carried out in their order.
package enum Effect: Equatable {
    case reply(Reply, to: Request.ID)
    /// For a detached question. After a crash, its asker must not find an earlier question or answer under its id.
    case replyOnceSaved(Reply, to: Request.ID)
    /// For a failure and an answer, which a crash must not undo.
    case saveNow
    /// The reply to a request that was waiting for an overlay.
    case answer(Outcome, to: Request.ID)
    /// A question has ended, which subscribers to the events may hear of.
    case announce(Answer)
    /// Only a trusted user is told of the keyboard's page and of a prompt's frames, which give away what is typed.
    case sendStatus(to: Request.ID, isTrusted: Bool)
    case sendScreenshot(to: Request.ID)
    /// It ends in ``Event/themeLoaded(_:_:for:)`` or a refusal.
    case loadTheme(String, for: Request.ID)

    /// The state has changed, so the views are to be updated and it is to be saved.
    case stateChanged
    case moveBar(BarMove)
    /// Changes the text that has been typed into that prompt, which is kept beside the model.
    case edit(Overlay.Serial, Key)
    case placeCaret(Overlay.Serial, charactersAfter: Int)
    /// Only a screen knows whether there is anywhere to scroll to. If there is not, the other gesture happens.
    case scroll(Overlay.Serial, Key, otherwise: Gesture?)
    /// No overlay had a use for it.
    case passOn(Key)

    // Input as if from a device. It comes back as keys and gestures.
    case press(Key)
    case type(WipedBytes)
    case tap(Point, for: Request.ID)
    case drag(from: Point, to: Point, seconds: Double, for: Request.ID)

    case displays(DisplayAction)
    /// Some form of `quit` has been taken, which must outlast a crash before its sender is told so.
    case saveEndRequest(Command)
    case exit
}

package enum DisplayAction: Equatable {
    case release, hide, resume, take
    case handOver(timeout: Double)
    /// A hand-over to another daemon, which needs no help with terminals.
    case makeWay(timeout: Double)
    /// Hides, if a program is waiting to switch to another terminal.
    case yieldToConsole
    case setPower(DisplayPower)
}

/// How the bar gets to where the state says that it is.
package struct BarMove: Equatable {
    /// A fraction of the bar that it jumps to first.
    package var start: Double?
    package var timing: Timing

    package init(start: Double? = nil, timing: Timing) {
        self.start = start
        self.timing = timing
    }

    static func jump(to fraction: Double) -> BarMove { BarMove(start: fraction, timing: Timing(duration: 0)) }

    /// One move for two that come before the same frame. Of the earlier one, only a jump can be seen.
    package func following(_ earlier: BarMove?) -> BarMove { BarMove(start: start ?? earlier?.start, timing: timing) }
}
