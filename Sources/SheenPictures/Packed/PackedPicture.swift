internal import CZlib
import SheenBase
import SheenKernels
import SheenRaster
import SheenSystem
import SheenValues

/// What `sheen pack` makes of a picture: its frames as they are shown, which takes no more than zlib to read.
///
/// The file starts with the signature and five numbers: the original's width and height, by which it is laid out, the
/// stored width and height, and the count of frames. Three numbers follow for each frame: its microseconds, its bytes
/// to the pixel, and its length. Then come the frames. A pixel is blue, green, red and perhaps alpha, premultiplied.
/// A frame that is shorter than its pixels is compressed with zlib. Numbers have four bytes, the highest first.
final class PackedPicture: PictureDecoder {
    private struct Frame {
        let pixelBytes: Int
        let place: Range<Int>
    }

    /// The last character is the format's version.
    static var signature: String { "SheenPx1" }
    private static var headerBytes: Int { 28 }
    private static var entryBytes: Int { 12 }
    private static var mostFrames: Int { 65_536 }
    private static var mostBytes: Int { 1 << 30 }

    let size: PixelSize
    private(set) var durations: [Double] = []

    private let file: KeptFile
    private let storedSize: PixelSize
    private var frames: [Frame] = []

    init(_ file: KeptFile) throws(SheenError) {
        self.file = file
        let header = try Self.numbers(5, in: file, at: Self.signature.utf8.count)
        size = PixelSize(width: header[0], height: header[1])
        storedSize = PixelSize(width: header[2], height: header[3])
        let count = header[4]
        let damage = SheenError("\(file.path) is damaged")
        guard size.isWithinLimits, storedSize.isWithinLimits, (1...Self.mostFrames).contains(count) else {
            throw damage
        }

        let table = try Self.numbers(3 * count, in: file, at: Self.headerBytes)
        var end = Self.headerBytes + count * Self.entryBytes
        for entry in stride(from: 0, to: table.count, by: 3) {
            let frame = Frame(pixelBytes: table[entry + 1], place: end..<end + table[entry + 2])
            end = frame.place.upperBound
            guard (3...4).contains(frame.pixelBytes), frame.place.count <= length(of: frame), end <= Self.mostBytes
            else {
                throw damage
            }
            durations.append(Double(table[entry]) / 1e6)
            frames.append(frame)
        }
        _ = try Self.bytes(1, in: file, at: end - 1)
    }

    var cost: DecodingCost {
        DecodingCost(stored: storedSize, isCompressed: frames.contains { $0.place.count < length(of: $0) })
    }

    func image(ofFrame index: Int, _ cutout: Cutout) throws(SheenError) -> Image {
        let frame = frames[index]
        let rowBytes = frame.pixelBytes * storedSize.width
        let whole = frame.place.count < length(of: frame) ? try inflate(frame) : nil
        let area = cutout.size == storedSize ? cutout.area : PixelRect(size: storedSize)
        // A few rows at a time stay in the cache, and need no fresh pages from the kernel.
        let rowsAtOnce = 16
        var failure: SheenError?
        let image = Image(validSize: area.size) { plane in
            for top in stride(from: 0, to: area.height, by: rowsAtOnce) {
                let band = plane.part(x: 0, y: top, width: area.width, height: min(rowsAtOnce, area.height - top))
                let start = (area.minY + top) * rowBytes
                let count = band.height * rowBytes
                do throws(SheenError) {
                    let rows =
                        if let whole { Array(whole.bytes[start..<start + count]) } else {
                            try Self.bytes(count, in: file, at: frame.place.lowerBound + start)
                        }
                    Self.widen(rows, from: area.minX, pixelBytes: frame.pixelBytes, into: band)
                } catch {
                    failure = error
                }
            }
        }
        if let failure { throw failure }
        return cutout.size == storedSize ? image : try image.scaled(to: cutout)
    }

    private func length(of frame: Frame) -> Int { frame.pixelBytes * storedSize.width * storedSize.height }

    private func inflate(_ frame: Frame) throws(SheenError) -> Mapping {
        let compressed = try Self.bytes(frame.place.count, in: file, at: frame.place.lowerBound)
        let memory = try Mapping(zeroedBytes: length(of: frame))
        var count = uLong(memory.bytes.count)
        let target = memory.bytes.baseAddress?.assumingMemoryBound(to: UInt8.self)
        guard uncompress(target, &count, compressed, uLong(compressed.count)) == Z_OK, count == memory.bytes.count
        else {
            throw SheenError("\(file.path) is damaged")
        }
        return memory
    }

    @_optimize(speed)
    private static func widen(_ rows: [UInt8], from column: Int, pixelBytes: Int, into band: Plane<UInt32>) {
        rows.withUnsafeBytes { bytes in
            for y in 0..<band.height {
                let target = band.row(y)
                let start = y * (bytes.count / band.height) + column * pixelBytes
                guard pixelBytes == 3 else {
                    let source = UnsafeRawBufferPointer(rebasing: bytes[start..<start + 4 * target.count])
                    UnsafeMutableRawBufferPointer(target).copyMemory(from: source)
                    continue
                }
                for x in 0..<target.count {
                    let place = start &+ 3 &* x
                    let blueAndGreen = bytes.loadUnaligned(fromByteOffset: place, as: UInt16.self)
                    target[x] = 0xFF00_0000 | UInt32(bytes[place &+ 2]) << 16 | UInt32(blueAndGreen)
                }
            }
        }
    }

    private static func bytes(_ count: Int, in file: KeptFile, at offset: Int) throws(SheenError) -> [UInt8] {
        let bytes = try file.bytes(count, at: offset)
        guard bytes.count == count else { throw SheenError("\(file.path) is cut short") }
        return bytes
    }

    private static func numbers(_ count: Int, in file: KeptFile, at offset: Int) throws(SheenError) -> [Int] {
        try bytes(4 * count, in: file, at: offset).withUnsafeBytes { bytes in
            (0..<count).map { ByteReader(unsafeBytes: bytes).number(at: 4 * $0) }
        }
    }
}
