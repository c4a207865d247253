import SheenKernels
import SheenRaster
import SheenValues

/// The glyphs of some of a block's lines, rasterized and in place. Two are equal only if they are the same object.
package final class TextInk: Equatable {
    package struct Line {
        /// Around all of its ink.
        package private(set) var bounds: PixelRect = .empty
        package private(set) var glyphs: [Stamp] = []

        init(capacity: Int) { glyphs.reserveCapacity(capacity) }

        mutating func add(_ glyph: Glyph, x: Int, baseline: Int) {
            let stamp = Stamp(glyph.bitmap.plane, ownedBy: glyph.bitmap, x: x + glyph.left, y: baseline + glyph.top)
            glyphs.append(stamp)
            bounds = bounds.union(stamp.frame)
        }
    }

    package let lines: [Line]
    /// Around all of the ink, from the block's top left corner.
    package let bounds: PixelRect
    /// The indices of its lines in the block.
    let range: Range<Int>

    init(_ lines: [Line], from first: Int) {
        self.lines = lines
        bounds = lines.reduce(.empty) { $0.union($1.bounds) }
        range = first..<first + lines.count
    }

    func line(_ index: Int) -> Line? { range.contains(index) ? lines[index - range.lowerBound] : nil }

    package static func == (a: TextInk, b: TextInk) -> Bool { a === b }
}
