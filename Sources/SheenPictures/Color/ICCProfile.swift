import SheenBase

/// An embedded colour profile. Most are one of the many forms of sRGB, which this tells without loading Little CMS.
struct ICCProfile {
    /// The size limit for a profile. Profiles for printing presses have up to 3.5 MB.
    static var mostBytes: Int { 4 << 20 }
    private static var tagTable: Int { 128 }
    private static var mostTags: Int { 100 }

    let bytes: [UInt8]

    /// The kind of samples that the profile is for. Nil if it is incomplete, or is for another kind, such as Lab.
    var samples: ColorSpace.Samples? {
        read { file in
            guard file.has("acsp", at: 36), file.number(at: 0) <= file.count else { return nil }
            if file.has("RGB ", at: 16) { return .rgb }
            return file.has("GRAY", at: 16) ? .grey : file.has("CMYK", at: 16) ? .inks : nil
        }
    }

    /// Whether converting would change no level by more than about one.
    var isSRGB: Bool {
        read { file in
            // A lookup table (A2B0) would override the colorants and the curves.
            guard file.has("XYZ ", at: 20), Self.place(of: "A2B0", in: file) == nil else { return false }
            if file.has("GRAY", at: 16) { return Self.hasCurveOfSRGB("kTRC", in: file) }
            // The colorants of sRGB, as XYZ under D50.
            let colorants: [(name: String, wanted: [Double])] = [
                ("r", [0.4361, 0.2225, 0.0139]), ("g", [0.3851, 0.7169, 0.0971]), ("b", [0.1431, 0.0606, 0.7141]),
            ]
            return colorants.allSatisfy { name, wanted in
                guard let tag = Self.place(of: name + "XYZ", in: file) else { return false }
                return (0..<3).allSatisfy { abs(Self.fixed(at: tag + 8 + 4 * $0, in: file) - wanted[$0]) < 0.001 }
                    && Self.hasCurveOfSRGB(name + "TRC", in: file)
            }
        }
    }

    private func read<Result>(_ body: (ByteReader) -> Result) -> Result {
        bytes.withUnsafeBytes { body(ByteReader(unsafeBytes: $0)) }
    }

    private static func place(of tag: String, in file: ByteReader) -> Int? {
        let entries = (0..<min(file.number(at: tagTable), mostTags)).map { tagTable + 4 + 12 * $0 }
        return entries.first { file.has(tag, at: $0) }.map { file.number(at: $0 + 4) }
    }

    /// Reads a 16.16 fixed-point number. A negative one, which sRGB does not have, comes out huge.
    private static func fixed(at offset: Int, in file: ByteReader) -> Double {
        Double(file.number(at: offset)) / 65_536
    }

    private static func hasCurveOfSRGB(_ name: String, in file: ByteReader) -> Bool {
        guard let tag = place(of: name, in: file) else { return false }
        return [0, 0.03, 0.08, 0.2, 0.5, 0.8, 1].allSatisfy { level in
            light(at: level, ofCurveAt: tag, in: file).map { abs(ToneCurve.sRGB.level(of: $0) - level) < 1 / 255 }
                ?? false
        }
    }

    /// Nil for a kind of curve that cannot be sRGB's.
    private static func light(at level: Double, ofCurveAt tag: Int, in file: ByteReader) -> Double? {
        let values = tag + 12
        if file.has("para", at: tag) {
            let kindWithKnee = 3
            guard file.number(at: tag + 8, bytes: 2) == kindWithKnee else { return nil }
            let terms = (0..<5).map { fixed(at: values + 4 * $0, in: file) }
            return ToneCurve(gamma: terms[0], scale: terms[1], offset: terms[2], slope: terms[3], knee: terms[4])
                .light(at: level)
        }
        let count = file.number(at: tag + 8)
        guard file.has("curv", at: tag), (2...65_536).contains(count) else { return nil }
        let position = level * Double(count - 1)
        let index = Int(rounding: position, .down)
        let below = Double(file.number(at: values + 2 * index, bytes: 2))
        let above = Double(file.number(at: values + 2 * index + 2, bytes: 2))
        return (below + (above - below) * (position - Double(index))) / 65_535
    }
}
