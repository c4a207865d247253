/// The place, from 1, that the focus goes to in a ring of so many. From nowhere, it goes to the first.
package func focusPlace(after place: Int?, by step: Int, among count: Int) -> Int {
    place.map { ($0 - 1 + step + count) % count + 1 } ?? 1
}
