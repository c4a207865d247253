@_exported import SheenWidgets
@_exported import SheenWire

/// Something for the daemon to do. Every front door translates its bytes into these. Amounts are percent.
package enum Command: Equatable {
    case progress(Double, duration: Double? = nil, curve: Curve? = nil)
    case pulse
    /// Of the whole bar. It counts only during a boot, and only if it is further along.
    case bootProgress(Double)
    case phase(from: Double, to: Double, seconds: Double? = nil)
    case title(String)
    case message(String)
    case note(String)
    case log(String)
    case mode(SplashMode, watching: Int32? = nil)
    case fail(String)
    /// A step of an update begins, and that process must not end before it says that the step has.
    case watch(Int32)
    case unwatch(Int32)

    case alert(AlertRequest)
    case ask(PromptRequest)
    case sheet(SheetRequest)
    case detent(Sheet.Detent, id: String? = nil)
    case dismiss(id: String? = nil, all: Bool = false)
    case answer(id: String)

    case key(Key)
    case type(WipedBytes)
    case tap(Point)
    case drag(from: Point, to: Point, seconds: Double? = nil)

    /// A name, or a file's path.
    case theme(String)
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

    /// Whether only root and the daemon's own user may send it.
    package var isPrivileged: Bool {
        switch self {
        case .ask, .key, .type, .tap, .drag, .screenshot: true
        case .theme(let choice): !choice.isThemeName
        default: false
        }
    }

    /// Whether it is some form of `quit`.
    package var endsTheSplash: Bool {
        switch self {
        case .quit, .handOver: true
        default: false
        }
    }

    /// Whether its reply may rightly take any length of time.
    package var waitsByNature: Bool {
        switch self {
        case .alert(let request): !request.isDetached
        case .ask, .answer, .drag, .sync, .wait, .waitUntilHidden: true
        default: false
        }
    }
}

package struct AlertRequest: Equatable, Sendable {
    package var id: String?
    package var title: String
    package var message: String = ""
    /// With none, it gets one that says OK.
    package var buttons: [String] = []
    /// From 1.
    package var defaultButton: Int?
    package var timeout: Double?
    package var isDetached: Bool = false
    package var qrText: String?

    package init(_ title: String) { self.title = title }
}

package struct PromptRequest: Equatable, Sendable {
    package var id: String?
    package var title: String
    package var isSecret: Bool = false
    package var timeout: Double?

    package init(_ title: String) { self.title = title }
}

package struct SheetRequest: Equatable, Sendable {
    package var id: String?
    package var title: String
    package var text: String = ""
    package var showsLog: Bool = false
    package var isPlayground: Bool = false
    /// Nil for medium, or to stay where it is.
    package var detent: Sheet.Detent?
    package var radius: Double?
    package var colors: [Color] = []
    package var angle: Double?
    package var showsGrabber: Bool = true
    package var isUndimmed: Bool = false
    package var isEdgeAttached: Bool = false
    package var qrText: String?

    package init(_ title: String) { self.title = title }
}

extension String {
    /// As opposed to a file's path.
    package var isThemeName: Bool { !utf8.contains { $0 == UInt8(ascii: "/") || $0 == UInt8(ascii: ".") } }
}
