/// What the back ends share.
package final class DisplayEnvironment {
    let options: DisplayOptions
    let loop: EventLoop
    let problems: ProblemLog
    let hardware: any Hardware
    let cards: any CardOpener
    /// Asks for a scan of all devices, outside the current call.
    var requestScan: () -> Void = {}

    package init(
        _ options: DisplayOptions, loop: EventLoop, log: Log, hardware: any Hardware = RealHardware(),
        cards: (any CardOpener)? = nil
    ) {
        (self.options, self.loop, self.problems, self.hardware) = (options, loop, ProblemLog(log), hardware)
        self.cards = cards ?? LibDRM(on: hardware)
    }

    /// The setting, else the way that the panel is mounted, else the way that the text console is turned.
    func rotation(ofPanel mounting: Rotation) -> Rotation {
        if let rotation = options.rotation { return rotation }
        guard mounting == .upright else { return mounting }
        let words: [String] = hardware.text(of: "/proc/cmdline")?.pieces(separatedBy: " ") ?? []
        let settings: [String] = words.compactMap { $0.after("fbcon=") }.flatMap { $0.pieces(separatedBy: ",") }
        let quarterTurns: UInt8? = settings.compactMap { $0.after("rotate:").flatMap { UInt8($0) } }.last
        return quarterTurns.flatMap { Rotation(rawValue: 90 * Int($0)) } ?? .upright
    }
}
