import SheenLayers

/// A QR code that stands beside some text. Its modules are whole pixels, so that a camera can read it on any screen.
package final class QRCode: Layer {
    /// The margin that the standard asks for, in modules.
    private static var quietZone: Int { 4 }
    private static var gap: Double { 10 }
    /// Text that would be narrower than this has the code under it instead.
    private static var narrowestText: Double { 110 }

    /// With none, or with no library, it shows nothing and takes no room.
    package var string: String? {
        didSet { if string != oldValue { encode() } }
    }

    private let style: Theme.Code
    private var matrix: QRMatrix?
    private var drawnPitch: Int?
    /// It is reported at the next layout.
    private var failure: SheenError?

    package init(theme: Theme) { style = theme.code }

    /// The width that it would add to a text's.
    package var wantedWidth: Double { matrix == nil ? 0 : style.size + Self.gap }

    /// The height that it would add to a text's that is so wide.
    package func heightUnder(_ width: Double) -> Double { width - wantedWidth < Self.narrowestText ? wantedWidth : 0 }

    /// Takes its place in an area that it shares with text, and gives that text's width and the height of both.
    package func place(in area: Rect, context: LayoutContext, textHeight: (_ width: Double) -> Double) -> (
        textWidth: Double, height: Double
    ) {
        if let failure { context.problems?.report("QR codes cannot be shown: \(failure.description)") }
        failure = nil
        isHidden = matrix == nil
        guard let matrix else { return (area.width, textHeight(area.width)) }
        let modules: Int = matrix.side + 2 * Self.quietZone
        func pitch(within length: Double) -> Int { Int(rounding: length * context.scale / Double(modules), .down) }
        // A camera needs two pixels to the module, whatever size the theme asks for.
        let pitch: Int = max(1, min(max(2, pitch(within: style.size)), pitch(within: min(area.width, area.height))))
        if pitch != drawnPitch { draw(matrix, pitch: pitch) }

        let side = Double(pitch * modules) / context.scale
        let beside: Double = context.snapped(area.width - side - Self.gap)
        let isBeside: Bool = beside >= Self.narrowestText
        let text: Double = textHeight(isBeside ? beside : area.width)
        let origin: Point =
            isBeside ? Point(x: area.width - side, y: 0) : Point(x: (area.width - side) / 2, y: text + Self.gap / 2)
        frame = context.snapped(Rect(origin: area.origin + origin, size: Size(width: side, height: side)))
        return (isBeside ? beside : area.width, max(text, origin.y + side))
    }

    private func encode() {
        matrix = nil
        drawnPitch = nil
        do { if let string, !string.isEmpty { matrix = try QRMatrix(string) } } catch { failure = error }
    }

    private func draw(_ matrix: QRMatrix, pitch: Int) {
        let side = pitch * (matrix.side + 2 * Self.quietZone)
        drawnPitch = pitch
        cornerRadius = 3
        do throws(SheenError) {
            let image = try Image(size: PixelSize(width: side, height: side)) { x, y in
                let column = x / pitch - Self.quietZone
                let row = y / pitch - Self.quietZone
                let isInside = min(column, row) >= 0 && max(column, row) < matrix.side
                return isInside && matrix.isDark[row * matrix.side + column] ? style.color : style.backgroundColor
            }
            fill = .image(image)
        } catch {
            fill = nil
            failure = error
        }
    }
}
