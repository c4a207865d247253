import SheenSystem

/// A picture in an SVG's `data:` address that librsvg would not show as a browser does.
struct EmbeddedPicture {
    /// libxml2 takes no attribute of over 10 MB, which so many pixels stay under even if they do not compress.
    private static var mostPixels: Double { 1_600_000 }
    private static var base64Digits: [UInt8] {
        Array("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/".utf8)
    }

    let decoder: any PictureDecoder
    let libraries: [PictureLibrary]

    /// Nil for one that can be left to librsvg, such as a PNG or an upright JPEG in sRGB.
    init?(address: ArraySlice<UInt8>, name: String) throws(SheenError) {
        guard address.starts(with: "data:".utf8), let mark = address.prefix(100).firstIndex(ofText: ";base64,") else {
            return nil
        }
        let contents = try Mapping(copying: Self.decoded(base64: address[mark...].dropFirst(8)))
        let format = try PictureFormat(of: contents.unsafeReader, name: name)
        if format.name == PictureFormat.jpeg {
            let header = JPEGHeader(of: contents)
            if case .sRGB = header.colorSpace, !header.hasInks, header.orientation.isUpright { return nil }
        }
        guard [PictureFormat.png, PictureFormat.jpeg, PictureFormat.webP].contains(format.name) else { return nil }
        decoder = try format.decoder(of: contents, name: name)
        if format.name == PictureFormat.png && decoder.colors == nil { return nil }
        libraries = format.libraries(for: decoder)
    }

    /// That of a PNG in sRGB.
    func convertedAddress() throws(SheenError) -> [UInt8] {
        let whole = PixelRect(size: decoder.size)
        let size = PixelSize(whole.rect.size, scale: min(1, (Self.mostPixels / Double(whole.area)).squareRoot()))
        let file = try decoder.image(ofFrame: 0, Cutout(size)).pngWithAlpha()
        return Array("data:image/png;base64,".utf8) + Self.base64(of: file)
    }

    /// Blanks and padding are skipped.
    @_optimize(speed)
    private static func decoded(base64 text: ArraySlice<UInt8>) -> [UInt8] {
        var values = [UInt8](repeating: .max, count: 256)
        for (value, digit) in base64Digits.enumerated() { values[Int(digit)] = UInt8(value) }
        var bytes: [UInt8] = []
        bytes.reserveCapacity(text.count)
        var (bits, count): (UInt32, UInt32) = (0, 0)
        for digit in text where values[Int(digit)] != .max {
            (bits, count) = (bits << 6 | UInt32(values[Int(digit)]), count + 6)
            guard count >= 8 else { continue }
            count -= 8
            bytes.append(UInt8(truncatingIfNeeded: bits >> count))
        }
        return bytes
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
