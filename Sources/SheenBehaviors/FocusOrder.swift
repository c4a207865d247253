/// The position, from 1, that the focus moves to among `count` positions, wrapping round. With no focus yet, it is 1.
package func focusPlace(after place: Int?, by step: Int, among count: Int) -> Int {
    place.map { ($0 - 1 + step + count) % count + 1 } ?? 1
}
