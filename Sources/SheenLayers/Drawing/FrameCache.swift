import SheenValues

/// A cache that drops each value as soon as a frame has not used it.
struct FrameCache<Key: Equatable, Value> {
    private var last: [(key: Key, value: Value)] = []
    private var current: [(key: Key, value: Value)] = []
    /// The index after the last hit. A search starts there, since frames mostly ask in the same order.
    private var expected: Int = 0

    mutating func beginFrame() {
        guard !last.isEmpty || !current.isEmpty else { return }
        swap(&last, &current)
        current.removeAll(keepingCapacity: true)
        expected = 0
    }

    mutating func value(for key: Key, make: () -> Value) -> Value {
        let index = last[expected...].firstIndex { $0.key == key } ?? last[..<expected].firstIndex { $0.key == key }
        let value = index.map { last[$0].value } ?? make()
        expected = index.map { $0 + 1 } ?? expected
        current.append((key, value))
        return value
    }
}
