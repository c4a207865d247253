import CLinux
import Glibc
import Sheen
import SheenProtocol

/// A machine with one input device, whose capabilities, axes, keymap and events all come from the fuzzer.
final class FuzzedHardware: Hardware {
    private final class Driver: DeviceDriver {
        let descriptor: FileDescriptor
        let traits: [UInt8]

        init(_ descriptor: FileDescriptor, traits: [UInt8]) {
            self.descriptor = descriptor
            self.traits = traits
        }

        func control(_ request: UInt32, _ argument: UnsafeMutableRawPointer?) -> Errno? {
            let isRead = request >> 31 == 1
            let size = isRead ? Int(request >> 16 & 0x3FFF) : request == KDGKBENT ? 4 : 0
            for index in 0..<size {
                argument!.storeBytes(
                    of: traits[(Int(request & 0xFF) * 7 + index) % traits.count], toByteOffset: index, as: UInt8.self)
            }
            return nil
        }

        func map(count: Int, offset: Int64) throws(SheenError) -> Mapping { throw SheenError("cannot map") }
    }

    private static let traitCount = 61

    private let traits: [UInt8]
    private let events = FuzzedHardware.channel()
    private let uevents = FuzzedHardware.channel()

    private init(traits: [UInt8]) { self.traits = traits }

    static func run(_ bytes: [UInt8], asUevents: Bool) {
        guard bytes.count > traitCount else { return }
        let machine = FuzzedHardware(traits: Array(bytes[..<traitCount]))
        let bench = Bench(variant: asUevents ? 2 : 0, input: machine)
        var sheet = SheetRequest("Sheet")
        sheet.isPlayground = true
        if !asUevents {
            bench.perform([
                [.open(.sheet(sheet)), .open(.alert(AlertRequest("Q"))), .open(.prompt(PromptRequest("Q")))][
                    bytes.count % 3]
            ])
        }
        let messages =
            asUevents
            ? bytes[traitCount...].split(separator: 0x0A).map(Array.init) : records(in: Array(bytes[traitCount...]))
        for (index, message) in messages.prefix(asUevents ? 8 : 200).enumerated() {
            try? WipedBytes(message).send(to: asUevents ? machine.uevents.ours : machine.events.ours)
            bench.runner.host.loop.run(for: index % 32 == 31 ? 0.02 : 0)
        }
    }

    /// Eight bytes each: a time, a type, a code of two bytes, and a value of four.
    private static func records(in bytes: [UInt8]) -> [[UInt8]] {
        stride(from: 0, through: bytes.count - 8, by: 8).map { at in
            let seconds = [UInt8](repeating: bytes[at] > 250 ? 0xFF : 0, count: 8)
            return seconds + [0, bytes[at], 0, 0, 0, 0, 0, 0] + [bytes[at + 1] & 7, 0] + bytes[at + 2..<at + 8]
        }
    }

    private static func channel() -> (ours: FileDescriptor, theirs: FileDescriptor) {
        var ends: [Int32] = [0, 0]
        socketpair(AF_UNIX, Int32(SOCK_SEQPACKET.rawValue | SOCK_NONBLOCK.rawValue), 0, &ends)
        return (FileDescriptor(owning: ends[0], name: "ours"), FileDescriptor(owning: ends[1], name: "theirs"))
    }

    var coreCount: Int { 1 }
    var processorTime: Double { 0 }

    func names(in directory: String) -> [String] { ["event0"] }
    func text(of path: String) -> String? { nil }
    func write(_ text: String, to path: String) throws(SheenError) { throw SheenError("cannot write") }
    func open(_ path: String) -> any DeviceDriver { Driver(events.theirs, traits: traits) }
    func subscribeToUevents() -> FileDescriptor { uevents.theirs }
}
