import SheenBase
import SheenSystem

/// The chunks of a PNG that say how its pixels are to be shown.
package struct PNGMetadata {
    /// The gamma to which libpng converts a file's own, unless that is already within 5% of it.
    private static var usualGamma: Double { 2.2 }
    private static var types: [String] { ["cICP", "iCCP", "sRGB", "gAMA", "cHRM", "eXIf"] }

    private let contents: Mapping
    /// The metadata chunks that stand before the pixels. Browsers ignore any later ones.
    private let chunks: [PNGChunk]

    init(of contents: Mapping, chunks: [PNGChunk]) {
        let types = Self.types
        self.contents = contents
        self.chunks = chunks.prefix { $0.type != "IDAT" }.filter { types.contains($0.type) }
    }

    /// A PNG without its metadata chunks, to show as in a program that ignores them. Other files stay as they are.
    package static func removed(from file: [UInt8]) -> [UInt8] {
        let chunks = file.withUnsafeBytes { try? PNGDecoder(unsafeBytes: $0, name: "").chunks } ?? []
        var rest = file
        for chunk in chunks.reversed() where types.contains(chunk.type) { rest.removeSubrange(chunk.whole) }
        return rest
    }

    var orientation: EXIFOrientation {
        body(of: "eXIf").map { EXIFOrientation(in: $0, of: contents) } ?? EXIFOrientation()
    }

    /// The chunks to hide from libpng, which would apply an overruled gamma, and unpack the profile again.
    var chunksToHide: [PNGChunk] {
        let isOverruled = ["cICP", "iCCP", "sRGB"].contains { body(of: $0) != nil }
        return chunks.filter { $0.type == "iCCP" || ($0.type == "gAMA" && isOverruled) }
    }

    /// The colour space of the pixels that libpng returns.
    var colorSpace: ColorSpace {
        if let codes = body(of: "cICP") { return space(ofCodesAt: codes.lowerBound) }
        if let profile = body(of: "iCCP") { return space(ofProfileIn: profile) }
        // A gAMA below this limit is ignored, as it is by libpng.
        guard body(of: "sRGB") == nil, let inverse = numbers(1, in: "gAMA")?[0], inverse >= 0.00016 else {
            return .sRGB
        }
        let primaries = numbers(8, in: "cHRM").map { Primaries(numbers: $0) } ?? .sRGB
        let isUsual = abs(inverse * Self.usualGamma - 1) <= 0.05
        // These are the values that the format has a program write for sRGB, as ImageMagick does in every file.
        if isUsual && primaries.isSRGB { return .sRGB }
        return .calibrated(primaries, ToneCurve(gamma: isUsual ? 1 / inverse : Self.usualGamma))
    }

    private func body(of type: String) -> Range<Int>? { chunks.first { $0.type == type }?.body }

    private func numbers(_ count: Int, in type: String) -> [Double]? {
        guard let body = body(of: type), body.count == 4 * count else { return nil }
        return (0..<count).map { Double(contents.unsafeReader.number(at: body.lowerBound + 4 * $0)) / 100_000 }
    }

    /// A name, a zero and the method of compression stand before the profile.
    private func space(ofProfileIn body: Range<Int>) -> ColorSpace {
        let packed = UnsafeRawBufferPointer(rebasing: contents.unsafeBytes(in: body).drop { $0 != 0 }.dropFirst(2))
        let hasColor = contents.unsafeReader.number(at: 25, bytes: 1) & 2 != 0
        do {
            let profile = try Compression.inflate(packed, limit: ICCProfile.mostBytes)
            return ColorSpace(profile: profile, for: hasColor ? .rgb : .grey)
        } catch {
            return .unusable("a colour profile that " + error.description)
        }
    }

    /// The colour space that a cICP chunk gives, in the codes of ITU-T H.273.
    private func space(ofCodesAt start: Int) -> ColorSpace {
        let primariesCode = contents.unsafeReader.number(at: start, bytes: 1)
        let curveCode = contents.unsafeReader.number(at: start + 1, bytes: 1)
        if primariesCode == 1 && curveCode == 13 { return .sRGB }
        let primaries: Primaries? =
            switch primariesCode {
            case 1: .sRGB
            case 9: .rec2020
            case 12: .displayP3
            default: nil
            }
        let curve: ToneCurve? =
            switch curveCode {
            case 1, 6, 14, 15: ToneCurve(gamma: 2.4)
            case 4: ToneCurve(gamma: 2.2)
            case 8: ToneCurve(gamma: 1)
            case 13: .sRGB
            default: nil
            }
        guard let primaries, let curve else { return .unusable("the colours of HDR or of video") }
        return .calibrated(primaries, curve)
    }
}
