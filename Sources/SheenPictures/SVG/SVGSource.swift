internal import CSystem
import SheenBase
import SheenSystem

/// An SVG's file, which may be compressed with gzip, as an .svgz is.
enum SVGSource {
    private static var mostBytes: Int { 64 << 20 }

    /// Whether a file starts as XML does, in UTF-8 or UTF-16, or is compressed.
    static func matches(_ head: ByteReader) -> Bool {
        let skipped = [0, 0x09, 0x0A, 0x0D, 0x20, 0xBB, 0xBF, 0xEF, 0xFE, 0xFF]
        let first = (0..<head.count).first { !skipped.contains(head.number(at: $0, bytes: 1)) }
        return isCompressed(head) || first.map { head.has("<", at: $0) } == true
    }

    /// The file's XML, in an ASCII-compatible encoding. An error's text calls the file "it".
    static func markup(in contents: Mapping) throws(SheenError) -> [UInt8] {
        defer { withExtendedLifetime(contents) {} }
        var bytes: [UInt8]
        do {
            let isCompressed = isCompressed(contents.unsafeReader)
            bytes =
                isCompressed
                ? try Compression.inflate(UnsafeRawBufferPointer(contents.bytes), limit: mostBytes)
                : contents.copy(of: contents.bytes.indices)
        } catch {
            throw SheenError("it " + error.description)
        }
        guard bytes.withUnsafeBytes({ matches(ByteReader(unsafeBytes: $0)) }) else {
            throw SheenError("it is compressed with gzip, and what it holds is no SVG")
        }
        let isUTF16 = bytes.starts(with: [0xFF, 0xFE]) || bytes.starts(with: [0xFE, 0xFF])
        if isUTF16 { bytes = Array(TextFile.lines(of: bytes).joined(separator: "\n").utf8) }
        // The declaration would name the former encoding.
        if isUTF16, bytes.starts(with: "<?xml ".utf8), let end = bytes[...].firstIndex(ofText: "?>") {
            bytes.removeFirst(end + 2)
        }
        return bytes
    }

    private static func isCompressed(_ head: ByteReader) -> Bool { head.number(at: 0, bytes: 3) == 0x1F_8B08 }
}

extension ArraySlice<UInt8> {
    /// - Parameter text: Not empty.
    func firstIndex(ofText text: String) -> Int? {
        let wanted = Array(text.utf8)
        return withUnsafeBytes { bytes in
            guard let base = bytes.baseAddress else { return nil }
            var start = 0
            while let found = memchr(base + start, Int32(wanted[0]), count - start) {
                let offset = UnsafeRawPointer(found) - base
                if bytes[offset...].starts(with: wanted) { return startIndex + offset }
                start = offset + 1
            }
            return nil
        }
    }

    func has(_ text: String) -> Bool { firstIndex(ofText: text) != nil }
}
