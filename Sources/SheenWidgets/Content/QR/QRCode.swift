import SheenBase
import SheenLayers
import SheenRaster
import SheenSystem
import SheenValues

/// A QR code. Its squares are whole pixels, so that a camera can read it on any screen, and it is never mirrored.
///
/// ```swift
/// let help = QRCode("https://example.com/help")
/// help.side = 120
/// ```
open class QRCode: Layer {
    /// The margin that the standard asks for, in modules.
    private static var quietZone: Int { 4 }

    /// What it encodes, up to 2,331 bytes. A short text makes larger squares. With none, it shows nothing.
    public final var string: String? { didSet { if string != oldValue { encode() } } }
    /// The length of its side in points, with its margin. It takes the next smaller size that has whole pixels.
    public final var side: Double = 0 { didSet { setNeedsLayout(if: side, differsFrom: oldValue) } }
    /// Why the present string cannot be shown, if it cannot.
    public private(set) final var error: SheenError?

    /// The greatest height in points. The code is made smaller than ``side`` to keep within it.
    package final var room: Double = .infinity { didSet { setNeedsLayout(if: room, differsFrom: oldValue) } }

    private let picture: Layer = Layer()
    private var matrix: QRMatrix?
    private var drawnPitch: Int?
    private var hasReportedError: Bool = false

    /// A code of the theme's size and colours.
    public init(_ string: String? = nil, theme: Theme? = nil) {
        self.string = string
        super.init()
        reportsChanges = isExactly(QRCode.self)
        start(in: Environment(ofWidgetWith: theme))
        frame = Rect(size: Size(width: side, height: side))
        picture.cornerRadius = 3
        sublayers = [picture]
        encode()
    }

    package final var measures: QRMeasures { QRMeasures(modules: modules, side: side, room: room) }
    package final var isEmpty: Bool { matrix == nil }

    /// A picture, whose value is what it encodes.
    open override var accessibility: Accessibility? { string.map { Accessibility(.image, value: $0) } }

    /// Takes its look from the theme.
    open override func environmentDidChange(_ change: EnvironmentChange) {
        super.environmentDidChange(change)
        change.follow(&side) { $0.code.size }
        if change.hasNewTheme { drawnPitch = nil }
    }

    /// A square of about its ``side``, or nothing while it has no code to show.
    open override func sizeThatFits(width: Double, in context: LayoutContext) -> Size {
        let length = measures.length(within: width, in: context)
        return Size(width: length, height: length)
    }

    /// Draws the code as large as it fits, in the middle.
    open override func layout(in context: LayoutContext) {
        // Drawing may fail too.
        defer {
            if let error, !hasReportedError {
                context.problems?.report("QR codes cannot be shown: \(error.description)")
            }
            hasReportedError = error != nil
        }
        picture.isHidden = matrix == nil
        guard let matrix else { return }
        let pitch = measures.pitch(within: min(bounds.width, bounds.height), in: context)
        if pitch != drawnPitch { draw(matrix, pitch: pitch) }
        let length = Double(pitch * modules) / context.scale
        picture.frame = context.snapped(Rect(center: bounds.center, size: Size(width: length, height: length)))
    }

    /// The number of modules along a side, with the margins. 0 while there is no code.
    private var modules: Int { matrix.map { $0.side + 2 * Self.quietZone } ?? 0 }

    private func encode() {
        setNeedsLayout()
        matrix = nil
        drawnPitch = nil
        error = nil
        hasReportedError = false
        do { if let string, !string.isEmpty { matrix = try QRMatrix(string) } } catch { self.error = error }
    }

    private func draw(_ matrix: QRMatrix, pitch: Int) {
        drawnPitch = pitch
        let style = themeInForce.code
        do throws(SheenError) {
            let image = try Image(size: PixelSize(width: pitch * modules, height: pitch * modules)) { x, y in
                let column = x / pitch - Self.quietZone
                let row = y / pitch - Self.quietZone
                let isInside = min(column, row) >= 0 && max(column, row) < matrix.side
                return isInside && matrix.isDark[row * matrix.side + column] ? style.color : style.backgroundColor
            }
            picture.fill = .image(image)
        } catch {
            picture.fill = nil
            self.error = error
        }
    }
}
