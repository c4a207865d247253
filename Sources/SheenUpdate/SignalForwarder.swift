import SheenSystem

/// Passes a signal on from the wrapper to the command, unless the command has had it already.
///
/// A terminal, `killpg` and systemd signal every process of a group. Nothing in such a signal says so, but this process
/// is in the same group, and gets it too. A second copy would make many programs give up their orderly stop.
final class SignalForwarder {
    /// systemd signals the main process first, and the others a moment later.
    private static var delay: Double { 0.05 }
    /// How long the wrapper may take to report a signal that this process has also received.
    private static var memory: Double { 1 }

    /// The signals that the command is known to have received.
    private(set) var delivered: [Int32] = []

    private let command: ChildProcess
    private let loop: EventLoop
    private let wrapperLeadsGroup: Bool
    private var requested: [Int32] = []
    private var witnessed: [(signal: Int32, time: Double)] = []
    private lazy var timer: EventLoop.Timer = EventLoop.Timer(on: loop) { [unowned(unsafe) self] in forward() }

    init(to command: ChildProcess, wrapperLeadsGroup: Bool, on loop: EventLoop) {
        self.command = command
        self.wrapperLeadsGroup = wrapperLeadsGroup
        self.loop = loop
    }

    /// Notes that the wrapper has received this signal, which is forwarded after a short delay if need be.
    func request(_ signal: Int32) {
        if !requested.contains(signal) { requested.append(signal) }
        if timer.deadline == nil { timer.fire(after: Self.delay) }
    }

    /// Notes that this process has received the signal itself.
    func witness(_ signal: Int32) {
        witnessed = witnessed.filter { $0.signal != signal } + [(signal, loop.now)]
        noteDelivery(of: signal)
    }

    private func forward() {
        for signal in requested {
            let isWitnessed: Bool = witnessed.contains { $0.signal == signal && loop.now - $0.time < Self.memory }
            guard !isWitnessed || mayHaveMissed(signal) else { continue }
            command.send(signal)
            noteDelivery(of: signal)
        }
        witnessed.removeAll { requested.contains($0.signal) }
        requested = []
    }

    /// Whether the command may lack a signal that both the wrapper and this process have received.
    private func mayHaveMissed(_ signal: Int32) -> Bool {
        // A command that has left the group, as under `setsid`, is rightly out of a terminal's reach. But without the
        // wrapper it might have led the group, and `timeout` sends SIGTERM to its child as well as to the group.
        guard command.sharesProcessGroup else { return wrapperLeadsGroup || signal == Signals.termination }
        // Someone may have signalled only the wrapper and this process. A second copy is harmless if the command does
        // not handle the signal.
        return ProcessStatus.isAvailable && ProcessStatus(of: command.id)?.handles(signal) == false
    }

    private func noteDelivery(of signal: Int32) { if !delivered.contains(signal) { delivered.append(signal) } }
}
