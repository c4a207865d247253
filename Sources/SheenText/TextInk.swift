import SheenKernels
import SheenRaster
import SheenValues

/// The glyphs of some of a block's lines, rasterized and in place. Two are equal only if they are the same object.
package final class TextInk: Equatable {
    package struct Line {
        /// Around all of its ink.
        package private(set) var bounds: PixelRect = .empty
        package private(set) var glyphs: [Stamp] = []
        /// The style of each glyph. Empty in a text with no spans.
        fileprivate var styles: [SpanStyle] = []

        init(capacity: Int) { glyphs.reserveCapacity(capacity) }

        mutating func add(_ glyph: Glyph, x: Int, baseline: Int, style: SpanStyle?) {
            add(Stamp(glyph.bitmap.plane, ownedBy: glyph.bitmap, x: x + glyph.left, y: baseline + glyph.top))
            if let style { styles.append(style) }
        }

        fileprivate mutating func add(_ stamp: Stamp) {
            glyphs.append(stamp)
            bounds = bounds.union(stamp.frame)
        }
    }

    package let lines: [Line]
    /// Around all of the ink, from the block's top left corner.
    package let bounds: PixelRect
    /// The indices of its lines in the block.
    let range: Range<Int>

    #if !Lean
        /// The same glyphs, as one ink for each paint. They are kept, so that an unchanged text causes no damage.
        package private(set) lazy var parts: [(paint: TextPaint, ink: TextInk)] = {
            var parts: [(paint: TextPaint, lines: [Line], lastLine: Int)] = []
            for (number, line) in lines.enumerated() {
                for (place, stamp) in line.glyphs.enumerated() {
                    let paint = line.styles.style(at: place)?.paint ?? .text
                    let part = parts.lastIndex { $0.paint == paint } ?? parts.count
                    if part == parts.count { parts.append((paint, [], -1)) }
                    if parts[part].lastLine != number { parts[part].lines.append(Line(capacity: 0)) }
                    parts[part].lastLine = number
                    parts[part].lines[parts[part].lines.count - 1].add(stamp)
                }
            }
            return parts.map { ($0.paint, TextInk($0.lines, from: 0)) }
        }()
    #endif

    init(_ lines: [Line], from first: Int) {
        self.lines = lines
        bounds = lines.reduce(.empty) { $0.union($1.bounds) }
        range = first..<first + lines.count
    }

    func line(_ index: Int) -> Line? { range.contains(index) ? lines[index - range.lowerBound] : nil }

    package static func == (a: TextInk, b: TextInk) -> Bool { a === b }
}
