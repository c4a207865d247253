internal import CZlib
import SheenBase
import SheenRaster
import SheenValues

/// Makes a PNG a few rows at a time. libpng's safe interface takes only whole pictures.
package final class PNGEncoder {
    package enum Aim {
        case speed, size
    }

    /// The data goes into chunks of about this size, so that no step has to go over all of it.
    private static var chunkBytes: Int { 256 * 1024 }

    private let size: PixelSize
    /// zlib keeps the stream's address between calls.
    private let stream: UnsafeMutablePointer<z_stream> = .allocate(capacity: 1)
    private var buffer: [UInt8] = [UInt8](repeating: 0, count: 16_384)
    /// The file so far.
    private let file: ByteBuffer = ByteBuffer(PNGDecoder.signature)
    /// Compressed data that has not been put into a chunk yet.
    private var compressed: [UInt8] = []

    /// - Parameter hasAlpha: Whether a pixel has a byte of alpha after those of red, green and blue.
    package init(size: PixelSize, hasAlpha: Bool = false, for aim: Aim) throws(SheenError) {
        self.size = size
        // Eight bits a channel, the colour type, the only compression and filters that there are, and no interlacing.
        let header = PNGChunk.words(size.width, size.height) + [8, hasAlpha ? 6 : 2, 0, 0, 0]
        file.append(contentsOf: PNGChunk.bytes("IHDR", header))
        stream.initialize(to: z_stream())
        // A small table of matches is quicker, since zlib goes through all of it after each 32 KiB.
        let (level, memoryLevel): (Int32, Int32) = aim == .speed ? (Z_BEST_SPEED, 5) : (Z_DEFAULT_COMPRESSION, 8)
        let status = deflateInit2_(
            stream, level, Z_DEFLATED, MAX_WBITS, memoryLevel, Z_DEFAULT_STRATEGY, zlibVersion(),
            Int32(MemoryLayout<z_stream>.size))
        guard status == Z_OK else { throw SheenError("cannot encode a PNG: \(String(cString: zError(status)))") }
    }

    deinit {
        deflateEnd(stream)
        stream.deallocate()
    }

    /// Takes the next rows from the top of a surface in ``PixelFormat/bgr888``, which is as wide as the picture.
    package func add(_ count: Int, rowsOf surface: Surface) {
        precondition(surface.format == .bgr888 && surface.size.width == size.width && count <= surface.size.height)
        surface.withUnsafeMutableBytes { pixels in
            for y in 0..<count {
                addRow(
                    UnsafeMutableRawBufferPointer(
                        rebasing: pixels[y * surface.pitch..<y * surface.pitch + 3 * size.width]))
            }
        }
    }

    /// Takes the next row, as the file has its bytes.
    func add(row: inout [UInt8]) { row.withUnsafeMutableBytes(addRow) }

    /// The file, once every row has been added.
    package func finish() -> [UInt8] {
        compress(UnsafeMutableRawBufferPointer(start: nil, count: 0), flushing: Z_FINISH)
        endChunk()
        file.append(contentsOf: PNGChunk.bytes("IEND", []))
        return file.array
    }

    private func addRow(_ row: UnsafeMutableRawBufferPointer) {
        // Dithered rows repeat exactly, which deflate finds by itself and a filter would only hide.
        var noFilter: UInt8 = 0
        withUnsafeMutableBytes(of: &noFilter) { compress($0, flushing: Z_NO_FLUSH) }
        compress(row, flushing: Z_NO_FLUSH)
        if compressed.count >= Self.chunkBytes { endChunk() }
    }

    private func endChunk() {
        file.append(contentsOf: PNGChunk.bytes("IDAT", compressed))
        compressed.removeAll(keepingCapacity: true)
    }

    private func compress(_ bytes: UnsafeMutableRawBufferPointer, flushing flush: Int32) {
        stream.pointee.next_in = bytes.baseAddress?.assumingMemoryBound(to: UInt8.self)
        stream.pointee.avail_in = uInt(bytes.count)
        buffer.withUnsafeMutableBufferPointer { output in
            repeat {
                stream.pointee.next_out = output.baseAddress
                stream.pointee.avail_out = uInt(output.count)
                // The result is ignored: deflate allocates nothing, and can only complain that there was nothing to do.
                deflate(stream, flush)
                compressed += UnsafeBufferPointer(
                    start: output.baseAddress, count: output.count - Int(stream.pointee.avail_out))
            } while stream.pointee.avail_out == 0
        }
    }
}
