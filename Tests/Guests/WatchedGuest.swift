import Sheen
import Testing

@testable import SheenTestSupport

/// A guest, and a record of what its screen has shown.
class WatchedGuest {
    enum Sight: String {
        case splash, dialog, kiosk, black, console
    }

    let guest: Guest
    /// Each change of what is on screen.
    private(set) var sights: [Sight] = []
    /// The length of the bar's fill in each picture of the splash, in pixels.
    private(set) var fills: [Int] = []
    private(set) var picture: Image?

    init(_ guest: Guest) { self.guest = guest }

    /// What the guest has logged, to explain a failure.
    var journal: String {
        guard guest.hasShell, (try? guest.hasStopped()) == false else { return "" }
        return (try? run("dmesg | grep -i sheen; true")) ?? ""
    }

    @discardableResult
    func run(_ line: String) throws -> String { try guest.run(line) }

    /// Takes screendumps until the condition holds.
    func watch(until what: String, _ condition: () throws -> Bool) throws {
        do {
            try eventually(what, within: 400) {
                // Looking more often would take the guest's core.
                ThisProcess.sleep(seconds: 0.06)
                try look()
                return try condition()
            }
        } catch {
            throw Failure("\(error); saw \(sights), last \(try picture?.saveAsFailure("boot") ?? "")\n\(journal)")
        }
    }

    func watch(until sight: Sight) throws { try watch(until: sight.rawValue) { sights.last == sight } }

    /// The first modeset blanks the screen, so the record starts once the splash has been seen for a moment.
    func watchUntilTheSplashIsUp() throws {
        try watch(until: "the splash") { fills.count >= 5 && sights.last == .splash }
        forget()
    }

    /// Starts the record afresh, from what is on screen now.
    func forget() {
        sights = sights.suffix(1)
        fills = []
    }

    func watchUntilItHasStopped() throws {
        try watch(until: "the end") { try guest.hasStopped() }
        // A newer kernel resets the card last of all, and QEMU then shows what VGA's text memory has held since the boot.
        if picture?.showsVGAText == true { sights.removeLast() }
    }

    /// Puts the record in the tests' output, for a person who wants to know what a kiosk shows by itself.
    func note(_ what: String) { print("\(what): \(sights.map(\.rawValue).joined(separator: ", "))") }

    private func look() throws {
        let frame = try guest.screendump()
        let corner = frame[2, 2].channels
        let isBlack = frame.outerRows.allSatisfy { frame.plane.row($0).allSatisfy { $0 == 0xFF00_0000 } }
        // The theme's background is a dark blue, which a scrim dims.
        let isOurs = corner[0] > corner[1] && corner[1] > corner[2] && corner[2] > 0
        let sight: Sight =
            isBlack ? .black : corner[1] == 0xC0 ? .kiosk : !isOurs ? .console : corner[0] > 50 ? .splash : .dialog
        if sight == .console { try frame.saveAsFailure("last-console") }
        if sight != sights.last { sights.append(sight) }
        if sight == .splash {
            fills.append(frame.plane.row(265 * frame.size.height / 480).count { $0.channels[0] > 140 })
        }
        picture = frame
    }
}

extension Image {
    /// All but the middle, which may have a pointer, or QEMU's own words for an output that is off.
    fileprivate var outerRows: [Int] { (0..<size.height).filter { abs($0 - size.height / 2) > 32 } }

    /// QEMU draws VGA's text mode whole, or only its cursor's cell over the picture of an output that is off.
    /// That cell is nine pixels wide, where those of the kernel's console are eight.
    fileprivate var showsVGAText: Bool {
        if size == PixelSize(width: 720, height: 400) { return true }
        let litWidths = outerRows.map { plane.row($0).count { $0 != 0xFF00_0000 } }.filter { $0 > 0 }
        return litWidths == Array(repeating: 9, count: 16)
    }
}
