import SheenBase
import SheenLayers
import SheenValues

/// The seconds until a question answers itself, for a button's title.
package struct Countdown {
    var end: Double?
    private(set) var secondsLeft: Int?

    /// Updates `secondsLeft`, and returns whether it has changed.
    mutating func advance(_ tick: inout Tick) -> Bool {
        let left = end.map { max(0, Int(rounding: $0 - tick.time - 1e-6, .up)) }
        if let end, let left, left > 0 { tick.requestFrame(at: end - Double(left - 1)) }
        defer { secondsLeft = left }
        return left != secondsLeft
    }

    package func added(to title: String, in words: Words) -> String {
        secondsLeft.map { title + " " + words[.countdown, $0] } ?? title
    }
}
