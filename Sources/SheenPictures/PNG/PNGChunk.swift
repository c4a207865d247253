internal import CZlib
import SheenBase

/// One chunk of a PNG file, with functions to list a file's chunks and to write one.
struct PNGChunk {
    /// A limit, since each chunk takes memory. The largest file has an eighth as many, at libpng's usual chunk size.
    private static var mostChunks: Int { 1 << 18 }

    let type: String
    /// The place of its contents in the file.
    let body: Range<Int>

    /// The chunk's range in the file, including the length and type before its body and the checksum after it.
    var whole: Range<Int> { body.lowerBound - 8..<body.upperBound + 4 }

    /// The chunks before the first one of type `last`, by default the chunk that ends the file.
    static func all(in file: UnsafeRawBufferPointer, before last: String = "IEND", name: String) throws(SheenError)
        -> [PNGChunk]
    {
        let reader = ByteReader(unsafeBytes: file)
        var chunks: [PNGChunk] = []
        var start = PNGDecoder.signature.count
        while !reader.has(last, at: start + 4) {
            let length = reader.number(at: start)
            guard length <= file.count - start - 12 else { throw SheenError("\(name) is cut short") }
            guard chunks.count < mostChunks else { throw SheenError("\(name) has over \(mostChunks) chunks") }
            chunks.append(
                PNGChunk(type: String(utf8: file[start + 4..<start + 8]), body: start + 8..<start + 8 + length))
            start += length + 12
        }
        return chunks
    }

    static func bytes(_ type: String, _ contents: [UInt8]) -> [UInt8] {
        let body = Array(type.utf8) + contents
        return words(contents.count) + body + words(Int(truncatingIfNeeded: crc32(0, body, uInt(body.count))))
    }

    /// Encodes each value as four big-endian bytes.
    static func words(_ values: Int...) -> [UInt8] {
        values.flatMap { value in [24, 16, 8, 0].map { UInt8(truncatingIfNeeded: value >> $0) } }
    }
}
