import Foundation
import Sheen
import Testing

/// SplitMix64, so that every property test sees the same cases on every run.
struct Seeded: RandomNumberGenerator {
    var state: UInt64

    init(_ seed: Int) { state = UInt64(seed) }

    mutating func next() -> UInt64 {
        state &+= 0x9E37_79B9_7F4A_7C15
        let mixed = (state ^ state >> 30) &* 0xBF58_476D_1CE4_E5B9
        let result = (mixed ^ mixed >> 27) &* 0x94D0_49BB_1331_11EB
        return result ^ result >> 31
    }

    mutating func int(_ range: ClosedRange<Int>) -> Int { .random(in: range, using: &self) }
    mutating func real(_ range: ClosedRange<Double>) -> Double { .random(in: range, using: &self) }
    mutating func chance(_ odds: Double = 0.5) -> Bool { real(0...1) < odds }
    mutating func pick<Element>(_ elements: [Element]) -> Element { elements[int(0...elements.count - 1)] }

    /// The ends of the range are where rounding goes wrong, so they come up often.
    mutating func byte() -> UInt8 { chance(0.3) ? pick([0, 255]) : UInt8(int(0...255)) }

    mutating func pixel() -> UInt32 {
        let alpha = Int(byte())
        return (0..<3).reduce(UInt32(alpha)) { word, _ in word << 8 | UInt32(chance(0.2) ? alpha : int(0...alpha)) }
    }

    mutating func color(opaque: Bool = false) -> Color {
        Color(red: real(0...1), green: real(0...1), blue: real(0...1), alpha: opaque || chance() ? 1 : real(0...1))
    }
}

struct Failure: Error, CustomStringConvertible {
    let description: String

    init(_ description: String) { self.description = description }
}

/// Keeps what is logged.
final class RecordedLog {
    private(set) var lines: [(level: Log.Level, text: String)] = []

    var log: Log { Log { [self] in lines.append(($0, $1)) } }
    func clear() { lines = [] }
    var problems: [String] { lines.filter { $0.level != .info }.map(\.text) }
}

final class TemporaryDirectory {
    let path: String

    init() throws { path = try Files.makeTemporaryDirectory() }

    deinit { try? FileManager.default.removeItem(atPath: path) }

    @discardableResult
    func write(_ bytes: some Sequence<UInt8>, to name: String) throws -> String {
        try Files.write(Array(bytes), to: "\(path)/\(name)")
        return "\(path)/\(name)"
    }
}

/// How many descriptors a process has open.
func descriptorCount(of process: Int32 = ThisProcess.id) -> Int { Files.names(in: "/proc/\(process)/fd").count }

/// Polls until the condition holds. The limit only keeps a failing test from hanging.
func eventually(_ what: @autoclosure () -> String, within seconds: Double = 30, _ condition: () throws -> Bool) throws {
    let deadline = monotonicTime() + seconds
    while !(try condition()) {
        guard monotonicTime() < deadline else { throw Failure("never happened: \(what())") }
        ThisProcess.sleep(seconds: 0.02)
    }
}
