import SheenBase
import SheenKernels
import SheenSystem
import SheenValues

/// Rows of pixels in a display's own format and orientation. On real hardware, reading them is very slow.
public final class Surface {
    /// Turned sideways, so many rows come from one cache line of each row of a band.
    private static var rowsTurnedAtOnce: Int { 16 }

    /// Its size in pixels.
    public let size: PixelSize
    /// How each pixel is stored.
    public let format: PixelFormat
    /// The distance between rows, in bytes. It may be more than their pixels need.
    public let pitch: Int
    /// The mapping that holds the pixels, or nil if the caller owns the memory.
    private let memory: Mapping?
    /// Where in the mapping the first pixel is.
    private let offset: Int
    private let bytes: Plane<UInt8>
    private let layout: Convert.Layout
    /// How many rows, from the first on, have been prepared for writing.
    private var preparedRows: Int = 0

    /// A black surface in ordinary memory, with no gaps between its rows.
    /// - Throws: A ``SheenError`` if a side is outside 1 to ``PixelSize/longestSide``, or if there is no memory.
    public convenience init(size: PixelSize, format: PixelFormat) throws(SheenError) {
        try Image.check(size)
        let pitch: Int = size.width * format.bytesPerPixel
        // With the slack, kernels can read it as they do a picture.
        try self.init(
            Mapping(zeroedBytes: pitch * size.height + 4 * Plane<UInt32>.slack), size: size, format: format,
            pitch: pitch)
    }

    /// A surface over memory of your own, such as a panel's, which is left as it is until something is drawn.
    /// - Parameters:
    ///   - bytes: They must stay valid for as long as the surface lives.
    ///   - size: In pixels.
    ///   - format: How a pixel is stored.
    ///   - pitch: The distance between rows, in bytes. By default they have no gaps.
    /// - Throws: A ``SheenError`` if the rows do not fit in the bytes, or a side is outside 1 to
    ///   ``PixelSize/longestSide``.
    public convenience init(
        unsafeBytes bytes: UnsafeMutableRawBufferPointer, size: PixelSize, format: PixelFormat, pitch: Int? = nil
    ) throws(SheenError) {
        try Image.check(size)
        try self.init(
            bytes, ownedBy: nil, offset: 0, size: size, format: format,
            pitch: pitch ?? size.width * format.bytesPerPixel)
    }

    /// In a device's memory, with the first pixel `offset` bytes in.
    package convenience init(_ memory: Mapping, offset: Int = 0, size: PixelSize, format: PixelFormat, pitch: Int)
        throws(SheenError)
    {
        try Image.check(size)
        try self.init(memory.bytes, ownedBy: memory, offset: offset, size: size, format: format, pitch: pitch)
    }

    private init(
        _ all: UnsafeMutableRawBufferPointer, ownedBy memory: Mapping?, offset: Int, size: PixelSize,
        format: PixelFormat, pitch: Int
    ) throws(SheenError) {
        let rowLength: Int = size.width * format.bytesPerPixel
        let end = Double(offset) + Double(pitch) * Double(size.height - 1) + Double(rowLength)
        guard let base = all.baseAddress, offset >= 0, pitch >= rowLength, end <= Double(all.count) else {
            throw SheenError("\(size.text) \(format.name) with a pitch of \(pitch) does not fit in \(all.count) bytes")
        }
        self.memory = memory
        self.offset = offset
        self.size = size
        self.format = format
        self.pitch = pitch
        self.layout = format.layout
        bytes = Plane(
            unsafeBase: (base + offset).assumingMemoryBound(to: UInt8.self), stride: pitch, width: rowLength,
            height: size.height)
    }

    /// Converts the picture into the surface, with its top left pixel at (x, y). What does not fit is left out.
    public func draw(_ image: Image, x: Int = 0, y: Int = 0) {
        let reach = -PixelSize.longestSide...PixelSize.longestSide
        guard reach.contains(x), reach.contains(y) else { return }
        let rect = PixelRect(size: image.size).offset(x: x, y: y).intersection(PixelRect(size: size))
        guard !rect.isEmpty else { return }
        prepareForWriting()
        write(image.plane.part(rect.offset(x: -x, y: -y)), at: rect, rotation: .upright, kernels: .best)
    }

    /// Lends out the bytes from the first pixel to the last, for drawing of your own.
    public func withUnsafeMutableBytes<Result>(_ body: (UnsafeMutableRawBufferPointer) -> Result) -> Result {
        body(
            UnsafeMutableRawBufferPointer(
                start: bytes.row(0).baseAddress, count: pitch * (size.height - 1) + bytes.width))
    }

    package func clear() { withUnsafeMutableBytes { _ = $0.initializeMemory(as: UInt8.self, repeating: 0) } }

    /// Copies a block from the same place in a surface of the same size and format.
    package func copy(_ rect: PixelRect, from other: Surface) {
        let block: PixelRect = rect.intersection(PixelRect(size: size))
        guard !block.isEmpty, other.size == size, other.format == format else { return }
        let (source, target) = (other.bytes(in: block), bytes(in: block))
        for y in 0..<block.height { target.setRow(y, to: source.row(y)) }
    }

    /// Has the kernel provide the memory of the first rows, by default of all. That is quicker than page by page.
    package func prepareForWriting(rows: Int = .max) {
        let rows = min(rows, size.height)
        guard rows > preparedRows else { return }
        memory?.populate(offset + preparedRows * pitch..<offset + rows * pitch)
        preparedRows = rows
    }

    /// The memory of a block, as opaque pixels. Nil unless it is laid out as a band's is.
    package func words(in rect: PixelRect) -> Plane<UInt32>? {
        guard format == .xrgb8888 || format == .argb8888 else { return nil }
        return bytes(in: rect).words
    }

    /// Turns and converts `band` into `rect`, which is in the surface's own coordinates. A band of eight columns is
    /// repeated if `rect` needs more. Several threads may write different blocks.
    /// - Parameter scratch: Saves allocating memory in which to turn the band.
    package func write(
        _ band: Plane<UInt32>, at rect: PixelRect, rotation: Rotation, kernels: Kernels, scratch: Band.Scratch? = nil
    ) {
        guard rotation != .upright else { return convert(band, into: rect, kernels: kernels) }
        let storage = scratch?.turned ?? PlaneStorage()
        defer { withExtendedLifetime(storage) {} }
        let size = rotation.apply(to: PixelSize(width: band.width, height: band.height))
        // A few rows at a time, which stay in the first-level cache between the two kernels.
        var y = 0
        while y < size.height {
            // Fewer than eight rows would be turned pixel by pixel, so the last ones are not left over.
            let count = size.height - y < Self.rowsTurnedAtOnce + 8 ? size.height - y : Self.rowsTurnedAtOnce
            defer { y += count }
            let rows = PixelRect(x: 0, y: y, width: size.width, height: count)
            let turned = storage.plane(width: rows.width, height: rows.height)
            let source = band.part(rotation.inverse.apply(to: rows, in: size))
            kernels.run(.turn(Turn(source, by: rotation.rawValue / 90, into: turned)))
            // Turned sideways, a band's eight columns are eight rows, which repeat downwards.
            for top in stride(from: rect.minY + y, to: rect.maxY, by: size.height) {
                convert(
                    turned, into: PixelRect(x: rect.minX, y: top, width: rect.width, height: rows.height),
                    kernels: kernels)
            }
        }
    }

    @inline(__always)
    private func convert(_ pixels: Plane<UInt32>, into rect: PixelRect, kernels: Kernels) {
        kernels.run(.convert(Convert(pixels, into: bytes(in: rect), x: rect.minX, y: rect.minY, layout: layout)))
    }

    @inline(__always)
    private func bytes(in rect: PixelRect) -> Plane<UInt8> {
        let depth = format.bytesPerPixel
        return bytes.part(x: rect.minX * depth, y: rect.minY, width: rect.width * depth, height: rect.height)
    }

    /// What the surface shows, with `rotation` undone.
    package func picture(undoing rotation: Rotation = .upright) -> Image {
        if rotation == .upright && format == .xrgb8888 { return opaqueCopy() }
        func place(_ x: Int, _ y: Int) -> PixelRect {
            rotation.inverse.apply(to: PixelRect(x: x, y: y, width: 1, height: 1), in: size)
        }
        // Each step along a row of the surface is the same step in the picture.
        let stepX = place(1, 0).minX - place(0, 0).minX
        let stepY = place(1, 0).minY - place(0, 0).minY
        let bytesPerPixel = format.bytesPerPixel
        return Image(validSize: rotation.apply(to: size)) { [layout] plane in
            for y in 0..<size.height {
                let start = place(0, y)
                let row = bytes.row(y)
                for x in 0..<size.width {
                    var word: UInt32 = 0
                    for byte in 0..<bytesPerPixel { word |= UInt32(row[x * bytesPerPixel + byte]) &<< UInt32(8 * byte) }
                    plane[start.minX + x * stepX, start.minY + x * stepY] = Self.pixel(from: word, in: layout)
                }
            }
        }
    }

    /// The picture of a surface whose pixels are already laid out as an image's are.
    private func opaqueCopy() -> Image {
        Image(validSize: size) { plane in
            for y in 0..<size.height {
                let (source, target) = (UnsafeRawBufferPointer(bytes.row(y)), plane.row(y))
                for x in target.indices {
                    target[x] = 0xFF00_0000 | source.loadUnaligned(fromByteOffset: 4 * x, as: UInt32.self)
                }
            }
        }
    }

    private static func pixel(from word: UInt32, in layout: Convert.Layout) -> UInt32 {
        func level(_ channel: Int) -> UInt32 {
            let maximum: UInt32 = layout.maxima[channel]
            let value = (word &>> layout.shifts[channel]) & maximum
            return maximum == 255 ? value : (value * 255 + maximum / 2) / maximum
        }
        return 0xFF00_0000 | level(2) << 16 | level(1) << 8 | level(0)
    }
}
