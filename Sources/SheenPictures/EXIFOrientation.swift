import SheenBase
import SheenSystem
import SheenValues

/// How a photograph's stored rows have to be mirrored and turned to be upright.
struct EXIFOrientation {
    /// The value of EXIF's orientation tag, from 1 to 8.
    private var number: Int = 1

    /// Upright.
    init() {}

    /// Reads the orientation from the EXIF data in that part of a file. It is upright if the data has none.
    init(in place: Range<Int>, of contents: Mapping) {
        defer { withExtendedLifetime(contents) {} }
        let tiff = place.dropFirst(contents.unsafeReader.has("Exif", at: place.lowerBound) ? 6 : 0)
        let isLittleEndian = contents.unsafeReader.has("II", at: tiff.lowerBound)
        read(ByteReader(unsafeBytes: contents.unsafeBytes(in: tiff), isLittleEndian: isLittleEndian))
    }

    var isUpright: Bool { number == 1 }

    func apply(to size: PixelSize) -> PixelSize {
        swapsSides ? PixelSize(width: size.height, height: size.width) : size
    }

    func apply(to pixels: Mapping, size stored: PixelSize) throws(SheenError) -> Mapping {
        guard !isUpright else { return pixels }
        defer { withExtendedLifetime(pixels) {} }
        let result = try Mapping(zeroedBytes: pixels.bytes.count)
        let source = pixels.bytes.bindMemory(to: UInt32.self)
        let target = result.bytes.bindMemory(to: UInt32.self)
        let reversesColumns = [2, 3, 7, 8].contains(number)
        let reversesRows = [3, 4, 6, 7].contains(number)
        for y in 0..<stored.height {
            let row = reversesRows ? stored.height - 1 - y : y
            for x in 0..<stored.width {
                let column = reversesColumns ? stored.width - 1 - x : x
                target[swapsSides ? column * stored.height + row : row * stored.width + column] =
                    source[y * stored.width + x]
            }
        }
        return result
    }

    private var swapsSides: Bool { number >= 5 }

    private mutating func read(_ tiff: ByteReader) {
        let orientationTag = 0x0112
        let directory = tiff.number(at: 4)
        for index in 0..<tiff.number(at: directory, bytes: 2) {
            let entry = directory + 2 + 12 * index
            let value = tiff.number(at: entry + 8, bytes: 2)
            if tiff.number(at: entry, bytes: 2) == orientationTag, (1...8).contains(value) { number = value }
        }
    }
}
