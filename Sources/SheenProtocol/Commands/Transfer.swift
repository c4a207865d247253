/// What a tool has told of the data that it is moving. Each figure is nil if the tool does not give it.
package struct Transfer: Equatable, Sendable {
    /// The valid range of a figure, in bytes or bytes a second.
    package static var range: ClosedRange<Double> { 0...1e12 }

    package let bytes: Double?
    package let total: Double?
    /// In bytes a second.
    package let speed: Double?

    /// It leaves out a figure that is out of range, and a total that is 0 or has been passed.
    package init(bytes: Double? = nil, total: Double? = nil, speed: Double? = nil) {
        func checked(_ figure: Double?) -> Double? { figure.flatMap { Self.range.contains($0) ? $0.rounded() : nil } }
        let done = checked(bytes)
        self.bytes = done
        self.total = checked(total).flatMap { $0 > 0 && $0 >= (done ?? .infinity) ? $0 : nil }
        self.speed = checked(speed)
    }

    package var isEmpty: Bool { bytes == nil && speed == nil }
}
