import SheenBase
import SheenSystem

extension PictureFormat {
    /// A shorter file is read whole.
    private static var longFile: Int { 512 << 10 }
    /// Enough for a camera's EXIF data and a usual colour profile.
    private static var longestHead: Int { 128 << 10 }

    /// A decoder that knows the size and the colours of a long PNG or JPEG, having read only what precedes its pixels.
    /// It cannot decode. Nil for any other file, and for one that only reading all of it can tell about.
    func decoder(ofHeadOf file: KeptFile) -> (any PictureDecoder)? {
        guard let length = try? file.length(), length > Self.longFile, length <= Self.longestFile,
            let start = try? file.bytes(Self.longestHead)
        else { return nil }
        var head: Mapping?
        if name == Self.jpeg, let copy = try? Mapping(copying: start), JPEGHeader(of: copy).isWhole {
            head = copy
        } else if name == Self.png {
            // Without its last chunk the file is cut short. An animation's orientation depends on its frames.
            let end = PNGChunk.bytes("IEND", [])
            guard (try? file.bytes(end.count, at: length - end.count)) == end,
                let chunks = start.withUnsafeBytes({ try? PNGChunk.all(in: $0, before: "IDAT", name: file.path) }),
                let last = chunks.last, !chunks.contains(where: { $0.type == "acTL" })
            else { return nil }
            head = try? Mapping(copying: start[..<last.whole.upperBound] + end)
        }
        return head.flatMap { try? decoder(of: $0, name: file.path) }
    }
}
