import SheenLayers

/// The modules of a QR code, from libqrencode, which is loaded when one is first needed.
package struct QRMatrix {
    /// As libqrencode gives it.
    private struct Symbol {
        let version: Int32
        let side: Int32
        let modules: UnsafePointer<UInt8>
    }

    package static var libraryName: String { "libqrencode.so.4" }
    /// In bytes. More would be too fine for a small screen.
    package static var capacity: Int { 512 }

    let side: Int
    let isDark: [Bool]

    package init(_ text: String) throws(SheenError) {
        let library: DynamicLibrary = try DynamicLibrary(Self.libraryName)
        let encode: @convention(c) (UnsafePointer<CChar>, Int32, Int32) -> UnsafeRawPointer? =
            try library.unsafeFunction("QRcode_encodeString8bit")
        let release: @convention(c) (UnsafeRawPointer) -> Void = try library.unsafeFunction("QRcode_free")
        let (anySize, mediumCorrection): (Int32, Int32) = (0, 1)
        guard let result = encode(text, anySize, mediumCorrection) else {
            throw SheenError("\(text.excerpt) cannot be made a QR code")
        }
        defer { release(result) }
        let symbol: Symbol = result.load(as: Symbol.self)
        side = Int(symbol.side)
        isDark = (0..<side * side).map { symbol.modules[$0] & 1 != 0 }
    }
}

/// A QR code that stands beside some text. Its modules are whole pixels, so that a camera can read it on any screen.
package final class QRCode: Layer {
    /// The margin that the standard asks for, in modules.
    private static var quietZone: Int { 4 }
    private static var gap: Double { 10 }
    /// Text that would be narrower than this has the code under it instead.
    private static var narrowestText: Double { 110 }

    /// With none, or with no library, it shows nothing and takes no room.
    package var string: String? {
        didSet { if string != oldValue { (matrix, drawnPitch) = (string.flatMap { try? QRMatrix($0) }, nil) } }
    }

    private let style: Theme.Code
    private var matrix: QRMatrix?
    private var drawnPitch: Int?

    init(theme: Theme) { style = theme.code }

    /// The width that it would add to a text's.
    var wantedWidth: Double { matrix == nil ? 0 : style.size + Self.gap }

    /// The height that it would add to a text's that is so wide.
    func heightUnder(_ width: Double) -> Double { width - wantedWidth < Self.narrowestText ? wantedWidth : 0 }

    /// Takes its place in an area that it shares with text, and gives that text's width and the height of both.
    func place(in area: Rect, context: LayoutContext, textHeight: (_ width: Double) -> Double) -> (
        textWidth: Double, height: Double
    ) {
        isHidden = matrix == nil
        guard let matrix else { return (area.width, textHeight(area.width)) }
        let modules: Int = matrix.side + 2 * Self.quietZone
        func pitch(within length: Double) -> Int { Int(rounding: length * context.scale / Double(modules), .down) }
        // A camera needs two pixels to the module, whatever size the theme asks for.
        let pitch: Int = max(1, min(max(2, pitch(within: style.size)), pitch(within: min(area.width, area.height))))
        if pitch != drawnPitch { draw(matrix, pitch: pitch) }

        let side: Double = Double(pitch * modules) / context.scale
        let beside: Double = context.snapped(area.width - side - Self.gap)
        let isBeside: Bool = beside >= Self.narrowestText
        let text: Double = textHeight(isBeside ? beside : area.width)
        let origin: Point =
            isBeside ? Point(x: area.width - side, y: 0) : Point(x: (area.width - side) / 2, y: text + Self.gap / 2)
        frame = context.snapped(Rect(origin: area.origin + origin, size: Size(width: side, height: side)))
        return (isBeside ? beside : area.width, max(text, origin.y + side))
    }

    private func draw(_ matrix: QRMatrix, pitch: Int) {
        let side: Int = pitch * (matrix.side + 2 * Self.quietZone)
        let image: Image? = try? Image(size: PixelSize(width: side, height: side)) { x, y in
            let (column, row): (Int, Int) = (x / pitch - Self.quietZone, y / pitch - Self.quietZone)
            let isInside: Bool = min(column, row) >= 0 && max(column, row) < matrix.side
            return isInside && matrix.isDark[row * matrix.side + column] ? style.color : style.backgroundColor
        }
        (fill, drawnPitch, cornerRadius) = (image.map { .image($0) }, pitch, 3)
    }
}
