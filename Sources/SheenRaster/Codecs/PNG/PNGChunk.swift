internal import CZlib

/// The framing of a PNG file's parts.
enum PNGChunk {
    static func bytes(_ type: String, _ contents: [UInt8]) -> [UInt8] {
        let body = Array(type.utf8) + contents
        return words(contents.count) + body + words(Int(truncatingIfNeeded: crc32(0, body, uInt(body.count))))
    }

    /// Four bytes for each, the highest first.
    static func words(_ values: Int...) -> [UInt8] {
        values.flatMap { value in [24, 16, 8, 0].map { UInt8(truncatingIfNeeded: value >> $0) } }
    }
}
