import SheenLayers
import SheenValues

// How a scroll view that paces the focus keeps Up and Down from skipping anything. Two buttons have no page keys.

extension ScrollView {
    /// So many points at either end of the content are taken to be its margin, with nothing to read.
    private static var widestMargin: Double { 20 }

    /// Whether a layer of the content has been scrolled out at the start.
    final func hasPassed(_ layer: Layer) -> Bool { place(of: layer).map { $0.upperBound <= $offset.target } ?? false }

    /// Scrolls for Up or Down, if moving the focus to the next control would skip something that is out of sight.
    /// - Parameter next: Nil if there is none that way.
    final func scroll(for key: Key, before next: Layer?) -> Bool {
        guard key == .up || key == .down else { return false }
        let start = $offset.target
        let unseen =
            if let place = next.flatMap(place) {
                (key == .down ? place.lowerBound - start - length : start - place.upperBound) - length / 2
            } else {
                (key == .down ? offsets.upperBound - start : start) - Self.widestMargin
            }
        return unseen > 0 && scroll(for: key)
    }

    /// Goes to the end that Up or Down starts from, unless a control shows there and will bring it there by itself.
    /// - Returns: Whether it has moved.
    final func startOver(for key: Key, unlessShowing control: Layer) -> Bool {
        guard key == .up || key == .down else { return false }
        let isNear = place(of: control).map {
            key == .down ? $0.upperBound <= length : $0.lowerBound >= offsets.upperBound
        }
        return isNear != true && scroll(for: key == .down ? .home : .end)
    }

    private func place(of layer: Layer) -> ClosedRange<Double>? { content.frame(of: layer).map(extent) }
}
