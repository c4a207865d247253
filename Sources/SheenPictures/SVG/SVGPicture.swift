import SheenBase
import SheenRaster
import SheenSystem
import SheenValues

/// An SVG, drawn at the size that is wanted. librsvg is larger than all of Sheen, so it runs in a process of its own.
final class SVGPicture: PictureDecoder {
    /// The time limit for librsvg's process: half of the service's watchdog timeout.
    private static var secondsAllowed: UInt32 { 5 }

    private(set) var size: PixelSize = PixelSize(width: 1, height: 1)
    var durations: [Double] { [0] }

    private let contents: Mapping
    private let name: String

    init(_ contents: Mapping, name: String) throws(SheenError) {
        self.contents = contents
        self.name = name
        let result = try isolate(filling: MemoryLayout<Size>.size) { markup, bytes throws(SheenError) in
            bytes.storeBytes(of: try RSVG(markup).size(), as: Size.self)
        }
        let given = withExtendedLifetime(result) { result.bytes.load(as: Size.self) }
        size = PixelSize(given, scale: min(1, Double(PixelSize.longestSide) / max(given.width, given.height)))
    }

    var furtherLibraries: [PictureLibrary] { review?.libraries ?? [] }

    func findFlaws() -> [String] { review?.flaws ?? [] }

    func image(ofFrame index: Int, _ cutout: Cutout) throws(SheenError) -> Image {
        let size = cutout.area.size
        let pixels = try isolate(filling: 4 * size.width * size.height) { markup, bytes throws(SheenError) in
            let drawing = SVGRewriter.rewritten(markup)
            if let color = drawing.background { bytes.initializeMemory(as: UInt32.self, repeating: color.pixel) }
            try RSVG(drawing.markup).draw(cutout, into: bytes)
        }
        return Scaler.image(Cutout(size), of: pixels, size: size)
    }

    private var review: SVGReview? { (try? SVGSource.markup(in: contents)).map { SVGReview(of: $0, name: name) } }

    private func isolate(
        filling count: Int, by work: ([UInt8], UnsafeMutableRawBufferPointer) throws(SheenError) -> Void
    )
        throws(SheenError) -> Mapping
    {
        do {
            return try HelperProcess.fill(bytes: count, within: Self.secondsAllowed) { bytes throws(SheenError) in
                try work(SVGSource.markup(in: contents), bytes)
            }
        } catch {
            throw SheenError("\(name) cannot be drawn: \(error.description)")
        }
    }
}
