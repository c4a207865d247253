import SheenBase
import SheenRaster
import SheenSystem
import SheenValues

/// A BMP, as boot loaders and firmware keep their logos.
final class BMPPicture: PictureDecoder {
    private typealias Pixels = UnsafeMutableBufferPointer<UInt32>

    let colors: ColorConversion?
    var size: PixelSize { header.size }
    var durations: [Double] { [0] }

    private let header: BMPHeader
    private let contents: Mapping
    private let name: String

    init(_ contents: Mapping, name: String) throws(SheenError) {
        header = try BMPHeader(of: contents, name: name)
        colors = ColorConversion(from: header.colorSpace, name: name)
        self.contents = contents
        self.name = name
        if case .palette(_, hasRuns: true) = header.encoding { return }
        guard header.firstPixel <= contents.bytes.count - header.rowBytes * size.height else {
            throw SheenError("\(name) is cut short")
        }
    }

    func image(ofFrame index: Int, _ cutout: Cutout) throws(SheenError) -> Image {
        let memory = try Mapping(zeroedBytes: 4 * size.width * size.height)
        let pixels = memory.bytes.bindMemory(to: UInt32.self)
        switch header.encoding {
        case .palette(let palette, hasRuns: true): try readRuns(of: palette, into: pixels)
        case .palette(let palette, hasRuns: false):
            readRows(into: pixels) { row, x in palette[paletteIndex(x, in: row)] }
        case .masks where header.bitsPerPixel == 24:
            readRows(into: pixels) { row, x in
                0xFF00_0000 | UInt32(row[3 * x + 2]) << 16 | UInt32(row[3 * x + 1]) << 8 | UInt32(row[3 * x])
            }
        case .masks(let masks): readMasked(by: masks, into: pixels)
        }
        memory.finishPixels(of: size, convertingBy: colors)
        return Scaler.image(cutout, of: memory, size: size)
    }

    /// The index of a row's first pixel in the output, given the row's position in the file.
    private func start(ofRow row: Int) -> Int { (header.isTopDown ? row : size.height - 1 - row) * size.width }

    private func paletteIndex(_ x: Int, in row: UnsafeRawBufferPointer) -> Int {
        let bits = header.bitsPerPixel
        return Int(row[x * bits / 8]) >> (8 - bits - x * bits % 8) & (1 << bits - 1)
    }

    private func readRows(into pixels: Pixels, pixel: (_ row: UnsafeRawBufferPointer, _ x: Int) -> UInt32) {
        for y in 0..<size.height {
            let place = header.firstPixel + y * header.rowBytes
            let row = contents.unsafeBytes(in: place..<place + header.rowBytes)
            let target = start(ofRow: y)
            for x in 0..<size.width { pixels[target + x] = pixel(row, x) }
        }
    }

    private func readMasked(by masks: [UInt32], into pixels: Pixels) {
        // Of a wider channel, the highest eight bits are kept.
        let shifts = masks.map { UInt32(max($0.trailingZeroBitCount, 24 - $0.leadingZeroBitCount)) }
        let greatest = zip(masks, shifts).map { max(1, $0 >> $1) }
        let isShort = header.bitsPerPixel == 16
        readRows(into: pixels) { row, x in
            let stored =
                isShort
                ? UInt32(row.loadUnaligned(fromByteOffset: 2 * x, as: UInt16.self))
                : row.loadUnaligned(fromByteOffset: 4 * x, as: UInt32.self)
            func level(_ channel: Int) -> UInt32 {
                let value = (stored & masks[channel]) >> shifts[channel]
                return greatest[channel] == 255 ? value : (255 * value + greatest[channel] / 2) / greatest[channel]
            }
            return level(3) << 24 | level(2) << 16 | level(1) << 8 | level(0)
        }
        // Some programs name an alpha channel and leave it empty, which browsers too take for none.
        if pixels.allSatisfy({ $0 >> 24 == 0 }) { for index in pixels.indices { pixels[index] |= 0xFF00_0000 } }
    }

    /// Decodes run-length encoded pixels. Pixels that the file skips stay transparent.
    private func readRuns(of palette: [UInt32], into pixels: Pixels) throws(SheenError) {
        let perByte = 8 / header.bitsPerPixel
        var place = header.firstPixel
        var (x, y) = (0, 0)
        func take(_ count: Int) throws(SheenError) -> UnsafeRawBufferPointer {
            guard place + count <= contents.bytes.count else { throw SheenError("\(name) is cut short") }
            place += count
            return contents.unsafeBytes(in: place - count..<place)
        }
        func put(_ count: Int, from bytes: UnsafeRawBufferPointer) {
            for step in 0..<min(count, size.width - x) {
                pixels[start(ofRow: y) + x] = palette[paletteIndex(step % (perByte * bytes.count), in: bytes)]
                x += 1
            }
        }
        while y < size.height {
            let code = try take(2)
            switch (Int(code[0]), Int(code[1])) {
            case (0, 0): (x, y) = (0, y + 1)
            case (0, 1): return
            case (0, 2):
                let jump = try take(2)
                (x, y) = (min(size.width, x + Int(jump[0])), y + Int(jump[1]))
            // A run of literal pixels is padded to an even number of bytes.
            case (0, let count): put(count, from: try take((count + 2 * perByte - 1) / (2 * perByte) * 2))
            case (let count, _): put(count, from: UnsafeRawBufferPointer(rebasing: code.dropFirst()))
            }
        }
    }
}

extension Image {
    /// Decodes a BMP file, or returns nil if it is not valid.
    package convenience init?(bmp file: [UInt8]) {
        guard let picture = try? BMPPicture(Mapping(copying: file), name: ""),
            let image = try? picture.image(ofFrame: 0, Cutout(picture.size))
        else { return nil }
        self.init(image, croppedTo: PixelRect(size: image.size))
    }
}
