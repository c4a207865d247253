import SheenBase
import SheenKernels
import SheenRaster
import SheenValues

// Where a block's spans lie, for its links and its underlines.
extension TextBlock {
    /// Glyphs of one span that stand side by side. Its edges are in pixels.
    private struct Stretch {
        let style: SpanStyle
        let left: Double
        var right: Double
    }

    /// For each link of its text, the pixels that the link takes in each line, from the block's top left corner.
    package func frames(ofLinks count: Int) -> [[Rect]] {
        var frames = [[Rect]](repeating: [], count: count)
        for index in lines.indices where lines[index].styles.contains(where: { $0.link != nil }) {
            var before: Int?
            for stretch in stretches(of: lines[index]) {
                defer { before = stretch.style.link }
                guard let link = stretch.style.link else { continue }
                let left = link == before ? frames[link].removeLast().x : stretch.left
                frames[link].append(
                    Rect(
                        x: left, y: Double(index) * style.lineHeight, width: stretch.right - left,
                        height: style.lineHeight))
            }
        }
        return frames.map { $0.filter { $0.width > 0 } }
    }

    /// All underlines follow the main font, so that they are level across fonts and weights.
    func addUnderlines(of line: LineBreaker.Line, at baseline: Int, to ink: inout TextInk.Line) {
        let rule = mainTypeface.underline
        let thickness = max(1, Int(rounding: rule.thickness * style.pixelSize))
        let depth = max(1, Int(rounding: rule.depth * style.pixelSize - Double(thickness) / 2))
        for stretch in stretches(of: line) where stretch.style.isUnderlined {
            let (left, right) = (Int(rounding: stretch.left), Int(rounding: stretch.right))
            for x in stride(from: left, to: right, by: Glyph.longestSide) {
                let bar = Glyph(barOf: PixelSize(width: min(right - x, Glyph.longestSide), height: thickness))
                ink.add(bar, x: x, baseline: baseline + depth, style: stretch.style)
            }
        }
    }

    /// From left to right.
    private func stretches(of line: LineBreaker.Line) -> [Stretch] {
        var stretches: [Stretch] = []
        var pen = start(of: line)
        for glyph in line.inVisualOrder {
            guard let span = line.style(of: glyph) else { continue }
            if stretches.last?.style !== span { stretches.append(Stretch(style: span, left: pen, right: pen)) }
            pen += glyph.advance * style.pixelSize
            stretches[stretches.count - 1].right = pen
        }
        return stretches
    }
}

extension Glyph {
    /// A solid bar whose top left corner is at the pen.
    fileprivate init(barOf size: PixelSize) {
        let bitmap = Bitmap(size: PixelSize(width: size.width + 2, height: size.height + 2))
        let inside = bitmap.plane.part(x: 1, y: 1, width: size.width, height: size.height)
        for y in 0..<size.height { inside.row(y).update(repeating: 255) }
        self.init(bitmap: bitmap, left: -1, top: -1)
    }
}
