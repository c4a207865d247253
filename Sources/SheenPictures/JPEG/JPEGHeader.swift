import SheenBase
import SheenSystem

/// What a JPEG says before its pixels that TurboJPEG does not pass on.
struct JPEGHeader {
    private static var startOfScan: Int { 0xDA }

    /// The name of the JPEG's kind, if it is lossless or has 12 bits. Browsers do not show those either.
    private(set) var unusualKind: String?
    /// Without Adobe's segment, nothing says whether 0 is all of an ink or none of it.
    private(set) var hasAdobeSegment: Bool = false

    /// False if the file ends before its pixels.
    private(set) var isWhole: Bool = false

    private let contents: Mapping
    private var exif: Range<Int>?
    private var samples: ColorSpace.Samples = .rgb
    private var profileParts: [(number: Int, count: Int, place: Range<Int>)] = []

    /// Finds the same segments as libjpeg, which skips stray bytes between them.
    init(of contents: Mapping) {
        self.contents = contents
        let file = contents.unsafeReader
        var place = 2
        while place < file.count - 1 {
            let marker = Int(contents.bytes[place + 1])
            let hasLength = (0x02...0xCF).contains(marker) || (0xDA...0xFE).contains(marker)
            guard contents.bytes[place] == 0xFF, hasLength else {
                place += 1
                continue
            }
            isWhole = marker == Self.startOfScan
            if isWhole { break }
            let end = place + 2 + max(2, file.number(at: place + 2, bytes: 2))
            read(segment: marker, in: place + 4..<end)
            place = end
        }
    }

    var hasInks: Bool { samples == .inks }
    var orientation: EXIFOrientation { exif.map { EXIFOrientation(in: $0, of: contents) } ?? EXIFOrientation() }

    var colorSpace: ColorSpace {
        guard !profileParts.isEmpty else { return .sRGB }
        let parts = profileParts.ordered { $0.number < $1.number }
        guard parts.indices.allSatisfy({ parts[$0].number == $0 + 1 && parts[$0].count == parts.count }) else {
            return .unusable("only a part of a colour profile")
        }
        var profile: [UInt8] = []
        for part in parts { profile += contents.copy(of: part.place) }
        return ColorSpace(profile: profile, for: samples)
    }

    private mutating func read(segment marker: Int, in body: Range<Int>) {
        let file = contents.unsafeReader
        let start = body.lowerBound
        switch marker {
        case 0xE1 where file.has("Exif\0", at: start): exif = exif ?? body
        case 0xE2 where file.has("ICC_PROFILE\0", at: start) && profileParts.count <= UInt8.max:
            let (number, count) = (file.number(at: start + 12, bytes: 1), file.number(at: start + 13, bytes: 1))
            profileParts.append((number, count, body.dropFirst(14)))
        case 0xEE where file.has("Adobe", at: start): hasAdobeSegment = true
        case 0xC3, 0xC7, 0xCB, 0xCF: unusualKind = "a lossless JPEG"
        case 0xC0, 0xC1, 0xC2, 0xC9, 0xCA:
            if file.number(at: start, bytes: 1) == 12 { unusualKind = "a JPEG of 12 bits" }
            let components = file.number(at: start + 5, bytes: 1)
            samples = components == 1 ? .grey : components == 4 ? .inks : .rgb
        default: break
        }
    }
}
