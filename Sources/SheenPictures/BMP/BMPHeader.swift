import SheenBase
import SheenSystem
import SheenValues

/// How a BMP stores its pixels, in any version from OS/2's first to Windows' fifth.
struct BMPHeader {
    enum Encoding {
        /// Each pixel is an index into these colours.
        case palette([UInt32], hasRuns: Bool)
        /// The bits of blue, green, red and alpha.
        case masks([UInt32])
    }

    /// The offset of the info header, which differs between versions and begins with its length.
    private static var start: Int { 14 }

    let size: PixelSize
    let isTopDown: Bool
    let bitsPerPixel: Int
    let firstPixel: Int
    let encoding: Encoding
    let colorSpace: ColorSpace

    static func matches(_ head: ByteReader) -> Bool {
        head.has("BM", at: 0) && head.number(at: start + 1, bytes: 3) == 0
            && [12, 40, 52, 56, 64, 108, 124].contains(head.number(at: start, bytes: 1))
    }

    init(of contents: Mapping, name: String) throws(SheenError) {
        defer { withExtendedLifetime(contents) {} }
        guard Self.matches(contents.unsafeReader) else { throw SheenError("\(name) is not a BMP") }
        let file = ByteReader(unsafeBytes: UnsafeRawBufferPointer(contents.bytes), isLittleEndian: true)
        func word(at offset: Int) -> UInt32 {
            UInt32(file.number(at: offset, bytes: 2)) | UInt32(file.number(at: offset + 2, bytes: 2)) << 16
        }
        let length = file.number(at: Self.start)
        guard file.count > Self.start + length else { throw SheenError("\(name) is cut short") }
        let isOldest = length == 12
        let rows = isOldest ? Int32(file.number(at: 20, bytes: 2)) : Int32(bitPattern: word(at: 22))
        size = PixelSize(width: file.number(at: 18, bytes: isOldest ? 2 : 4), height: Int(clamping: rows.magnitude))
        try size.checkAsPicture(name)
        isTopDown = rows < 0
        bitsPerPixel = file.number(at: isOldest ? 24 : 28, bytes: 2)
        firstPixel = file.number(at: 10)

        let compression = isOldest ? 0 : file.number(at: 30)
        let hasAlphaMask = (length >= 56 && length != 64) || compression == 6
        let alphaMask = hasAlphaMask ? word(at: 66) : 0
        switch (compression, bitsPerPixel) {
        case (0, 1), (0, 2), (0, 4), (0, 8), (1, 8), (2, 4):
            let colors = (0..<1 << bitsPerPixel).map { Self.start + length + (isOldest ? 3 : 4) * $0 }
            encoding = .palette(
                colors.map { 0xFF00_0000 | UInt32(file.number(at: $0, bytes: 3)) }, hasRuns: compression != 0)
        case (0, 16): encoding = .masks([0x1F, 0x3E0, 0x7C00, 0])
        case (0, 24), (0, 32): encoding = .masks([0xFF, 0xFF00, 0xFF_0000, bitsPerPixel == 32 ? alphaMask : 0])
        case (3, 16), (3, 32), (6, 16), (6, 32):
            encoding = .masks([word(at: 62), word(at: 58), word(at: 54), alphaMask])
        default: throw ForeignFormat("a BMP with an unusual depth or compression").error(about: name)
        }

        let profile = Self.start + file.number(at: 126)
        let hasProfile = length == 124 && file.has("DEBM", at: 70)
        let place = profile..<profile + min(file.number(at: 130), ICCProfile.mostBytes)
        colorSpace = hasProfile ? ColorSpace(profile: contents.copy(of: place), for: .rgb) : .sRGB
    }

    /// Rows are padded to four bytes.
    var rowBytes: Int { (size.width * bitsPerPixel + 31) / 32 * 4 }
}
