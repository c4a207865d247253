internal import CZlib
import SheenBase
import SheenSystem

/// zlib, on bytes that are all in memory.
enum Compression {
    /// Compresses bytes in zlib's format. Nil if there is not enough memory.
    static func deflate(_ bytes: [UInt8], level: Int32 = Z_DEFAULT_COMPRESSION) -> [UInt8]? {
        var count = compressBound(uLong(bytes.count))
        var result = [UInt8](repeating: 0, count: Int(count))
        guard compress2(&result, &count, bytes, uLong(bytes.count), level) == Z_OK else { return nil }
        result.removeLast(result.count - Int(count))
        return result
    }

    /// Decompresses zlib's format or gzip's. An error's text is written to follow the name of what was compressed.
    static func inflate(_ bytes: UnsafeRawBufferPointer, limit: Int) throws(SheenError) -> [UInt8] {
        let eitherHeader: Int32 = 32
        let room = try Mapping(zeroedBytes: limit)
        // zlib keeps the stream's address between calls.
        let stream: UnsafeMutablePointer<z_stream> = .allocate(capacity: 1)
        stream.initialize(to: z_stream())
        defer {
            inflateEnd(stream)
            stream.deallocate()
            withExtendedLifetime(room) {}
        }
        stream.pointee.next_in = UnsafeMutablePointer(mutating: bytes.baseAddress?.assumingMemoryBound(to: UInt8.self))
        stream.pointee.avail_in = uInt(bytes.count)
        stream.pointee.next_out = room.bytes.baseAddress?.assumingMemoryBound(to: UInt8.self)
        stream.pointee.avail_out = uInt(limit)
        var status = inflateInit2_(stream, MAX_WBITS + eitherHeader, zlibVersion(), Int32(MemoryLayout<z_stream>.size))
        if status == Z_OK { status = CZlib.inflate(stream, Z_FINISH) }
        switch status {
        case Z_STREAM_END: return room.copy(of: 0..<Int(stream.pointee.total_out))
        case Z_BUF_ERROR where stream.pointee.avail_out == 0: throw SheenError("unpacks to over \(limit >> 20) MiB")
        case Z_BUF_ERROR: throw SheenError("is cut short")
        default: throw SheenError("is damaged: " + String(cString: zError(status)))
        }
    }
}
