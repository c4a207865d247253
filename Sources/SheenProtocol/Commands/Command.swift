import SheenBase
import SheenValues

/// Something for the daemon to do. Every server translates what it receives into these. Amounts are percent.
package enum Command: Equatable {
    case progress(Double, duration: Double? = nil, curve: Curve? = nil)
    case pulse
    case hideBar
    /// Of the whole bar. It counts only during a boot, and only if it is further along.
    case bootProgress(Double)
    case phase(from: Double, to: Double, seconds: Double? = nil)
    /// An empty one takes the figures away.
    case transfer(Transfer)
    case title(String)
    case message(String)
    case note(String)
    case log(String)
    case mode(SplashMode, watching: Int32? = nil)
    case fail(String)
    /// A step of an update begins, and that process must not end before it says that the step has.
    case watch(Int32)
    /// With `isLast`, the update has succeeded, unless a script is in charge of it.
    case unwatch(Int32, isLast: Bool = false)
    /// Names the work of the next `watch`, and the process that has asked for it.
    case job(name: String?, caller: Int32?)
    case steps([ChecklistStep])
    /// From 1.
    case step(Int, detail: String = "")
    case done(String)
    /// An ending that is neither a success nor a failure.
    case notice(String)

    /// Opens an overlay, or changes the one that has its id.
    case open(OverlayRequest)
    case detent(SheetDetent, id: String? = nil)
    case dismiss(id: String? = nil, all: Bool = false)
    case answer(id: String, waits: Bool = true)

    case key(Key)
    case type(WipedBytes)
    case tap(Point)
    case drag(from: Point, to: Point, seconds: Double? = nil)

    /// A name, or a file's path.
    case theme(String)
    case language(Language)
    /// An empty text forgets the name.
    case set(name: String, text: String)
    /// From its reply on, the connection carries events and takes no more commands.
    case events
    case sync
    case status
    case screenshot
    case release
    case hide
    case resume
    /// Resumes, and has a compositor let go of the displays.
    case take
    case quit(ifBooting: Bool = false)
    case handOver(timeout: Double? = nil)
    case wait
    /// Until no display shows the splash.
    case waitUntilHidden

    /// In `watch` and `unwatch`, a process that the daemon cannot see. Its step begins, and its end is not watched.
    package static var unseenProcess: Int32 { 0 }

    /// The process whose end the daemon is to notice from now on.
    package var processToWatch: Int32? {
        switch self {
        case .mode(_, let process), .job(_, let process): process
        case .watch(let process): process == Self.unseenProcess ? nil : process
        default: nil
        }
    }

    /// Whether it is some form of `quit`.
    package var endsTheSplash: Bool {
        switch self {
        case .quit, .handOver: true
        default: false
        }
    }
}

extension String {
    /// As opposed to a file's path.
    package var isThemeName: Bool { !utf8.contains { $0 == UInt8(ascii: "/") || $0 == UInt8(ascii: ".") } }
}
