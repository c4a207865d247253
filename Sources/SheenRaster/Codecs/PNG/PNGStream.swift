internal import CZlib
import SheenSystem

/// Makes a PNG a few rows at a time, for speed and not for size. libpng's safe interface takes only whole pictures.
package final class PNGStream {
    /// A small table of matches, since zlib goes through all of it after each 32 KiB.
    private static var memoryLevel: Int32 { 5 }
    /// The data goes into chunks of about this size, so that no step has to go over all of it.
    private static var chunkBytes: Int { 256 * 1024 }

    private let size: PixelSize
    /// zlib keeps its address.
    private let stream: UnsafeMutablePointer<z_stream> = .allocate(capacity: 1)
    private var buffer: [UInt8] = [UInt8](repeating: 0, count: 16_384)
    /// As far as it has got. An array would be copied a byte at a time as it grew.
    private let file: WipedBytes = WipedBytes(PNGDecoder.signature)
    /// What has not been put into a chunk yet.
    private var compressed: [UInt8] = []

    package init(size: PixelSize) throws(SheenError) {
        self.size = size
        // Eight bits each of red, green and blue, the only compression and filters that there are, and no interlacing.
        file.append(contentsOf: PNGChunk.bytes("IHDR", PNGChunk.words(size.width, size.height) + [8, 2, 0, 0, 0]))
        stream.initialize(to: z_stream())
        let status = deflateInit2_(
            stream, Z_BEST_SPEED, Z_DEFLATED, MAX_WBITS, Self.memoryLevel, Z_DEFAULT_STRATEGY, zlibVersion(),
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
        // Dithered rows repeat exactly, which deflate finds by itself and a filter would only hide.
        var noFilter: UInt8 = 0
        surface.withUnsafeMutableBytes { pixels in
            for y in 0..<count {
                withUnsafeMutableBytes(of: &noFilter) { compress($0, flushing: Z_NO_FLUSH) }
                let row = pixels[y * surface.pitch..<y * surface.pitch + 3 * size.width]
                compress(UnsafeMutableRawBufferPointer(rebasing: row), flushing: Z_NO_FLUSH)
            }
        }
        if compressed.count >= Self.chunkBytes { endChunk() }
    }

    /// The file, once every row has been added.
    package func finish() -> [UInt8] {
        compress(UnsafeMutableRawBufferPointer(start: nil, count: 0), flushing: Z_FINISH)
        endChunk()
        file.append(contentsOf: PNGChunk.bytes("IEND", []))
        return file.array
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
                // It allocates nothing, and its only complaint can be that there was nothing to do.
                deflate(stream, flush)
                compressed += UnsafeBufferPointer(
                    start: output.baseAddress, count: output.count - Int(stream.pointee.avail_out))
            } while stream.pointee.avail_out == 0
        }
    }
}
