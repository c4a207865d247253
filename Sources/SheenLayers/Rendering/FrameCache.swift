import SheenValues

/// Keeps what one frame has worked out for the next, and no longer.
struct FrameCache<Key: Equatable, Value> {
    private var last: [(key: Key, value: Value)] = []
    private var current: [(key: Key, value: Value)] = []
    /// Frames mostly ask in the same order, so a search starts after the last find.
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
