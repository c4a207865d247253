import SheenBase
import SheenRaster
import SheenSystem
import SheenValues

/// A picture in an SVG's `data:` address that librsvg would not show as a browser does.
struct EmbeddedPicture {
    /// The most pixels of a converted picture. Even uncompressed, they fit libxml2's 10 MB limit for an attribute.
    private static var mostPixels: Double { 1_600_000 }
    /// The length of an address's start that nearly always holds everything before the pixels.
    private static var headLength: Int { 16_384 }
    private static var mark: String { ";base64," }
    private static var base64Digits: [UInt8] {
        Array("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/".utf8)
    }

    /// The elements that can hold an embedded picture.
    static var holders: [String] { ["image", "feImage"] }

    let decoder: any PictureDecoder
    let libraries: [PictureLibrary]

    /// Nil for a picture that can be left to librsvg, such as a PNG or an upright JPEG in sRGB.
    init?(address: ArraySlice<UInt8>, name: String) throws(SheenError) {
        guard let contents = try Self.contents(of: address) else { return nil }
        let format = try PictureFormat(of: contents.unsafeReader, name: name)
        guard Self.mayNeedConverting(contents) else { return nil }
        decoder = try format.decoder(of: contents, name: name)
        libraries = format.libraries(for: decoder)
    }

    /// The file that a `data:` address holds. Nil unless it is in base64.
    static func contents(of address: ArraySlice<UInt8>) throws(SheenError) -> Mapping? {
        guard address.starts(with: "data:".utf8), let start = address.prefix(100).firstIndex(ofText: mark) else {
            return nil
        }
        return try decoded(address[start...])
    }

    /// Whether a drawing may embed a picture that needs converting. It looks only at the start of each address.
    static func mayBe(in markup: ArraySlice<UInt8>) -> Bool {
        var rest = markup
        while let start = rest.firstIndex(ofText: mark) {
            if (try? decoded(rest[start...].prefix(headLength))).map(mayNeedConverting) == true { return true }
            rest = rest[(start + 1)...]
        }
        return false
    }

    /// - Parameter contents: A file, or its start.
    private static func mayNeedConverting(_ contents: Mapping) -> Bool {
        defer { withExtendedLifetime(contents) {} }
        switch (try? PictureFormat(of: contents.unsafeReader, name: ""))?.name {
        case PictureFormat.png:
            let bytes = UnsafeRawBufferPointer(contents.bytes)
            guard let chunks = try? PNGChunk.all(in: bytes, before: "IDAT", name: "") else { return true }
            let metadata = PNGMetadata(of: contents, chunks: chunks)
            return !metadata.colorSpace.isSRGB || !metadata.orientation.isUpright
        case PictureFormat.jpeg:
            let header = JPEGHeader(of: contents)
            return !header.isWhole || header.hasInks || !header.colorSpace.isSRGB || !header.orientation.isUpright
        case let name: return name == PictureFormat.webP
        }
    }

    /// A `data:` address of the picture, converted to a PNG in sRGB.
    func convertedAddress() throws(SheenError) -> [UInt8] {
        let whole = PixelRect(size: decoder.size)
        let size = PixelSize(whole.rect.size, scale: min(1, (Self.mostPixels / Double(whole.area)).squareRoot()))
        let file = try decoder.image(ofFrame: 0, Cutout(size)).pngWithAlpha()
        return Array("data:image/png;base64,".utf8) + Self.base64(of: file)
    }

    /// Decodes base64 from ``mark`` up to a quote, skipping blanks, padding and XML entities (which are line ends).
    @_optimize(speed)
    private static func decoded(_ text: ArraySlice<UInt8>) throws(SheenError) -> Mapping {
        var values = [UInt8](repeating: .max, count: 256)
        for (value, digit) in base64Digits.enumerated() { values[Int(digit)] = UInt8(value) }
        var bytes: [UInt8] = []
        bytes.reserveCapacity(text.count)
        var (bits, count): (UInt32, UInt32) = (0, 0)
        var isInEntity = false
        for digit in text.dropFirst(mark.utf8.count) {
            if digit == UInt8(ascii: "\"") || digit == UInt8(ascii: "'") { break }
            isInEntity = digit == UInt8(ascii: "&") || (isInEntity && digit != UInt8(ascii: ";"))
            guard values[Int(digit)] != .max, !isInEntity else { continue }
            (bits, count) = (bits << 6 | UInt32(values[Int(digit)]), count + 6)
            guard count >= 8 else { continue }
            count -= 8
            bytes.append(UInt8(truncatingIfNeeded: bits >> count))
        }
        return try Mapping(copying: bytes)
    }

    @_optimize(speed)
    private static func base64(of bytes: [UInt8]) -> [UInt8] {
        let digits = base64Digits
        var text: [UInt8] = []
        for start in stride(from: 0, to: bytes.count, by: 3) {
            let count = min(3, bytes.count - start)
            let bits = (0..<3).reduce(0) { $0 << 8 | ($1 < count ? Int(bytes[start + $1]) : 0) }
            for digit in 0..<4 {
                text.append(digit <= count ? digits[bits >> (18 - 6 * digit) & 63] : UInt8(ascii: "="))
            }
        }
        return text
    }
}
