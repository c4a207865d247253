import SheenBase
import SheenKernels
import SheenValues

/// A picture in memory. Its pixels never change, so layers and threads can share it.
public final class Image: Equatable, @unchecked Sendable {
    private let storage: PlaneStorage<UInt32> = PlaneStorage()
    package let plane: Plane<UInt32>
    package let isOpaque: Bool

    /// Its size in pixels.
    public var size: PixelSize { PixelSize(width: plane.width, height: plane.height) }

    /// A picture with the colour that `color` gives for each pixel.
    /// - Throws: A ``SheenError`` if a side is outside 1 to ``PixelSize/longestSide``.
    public convenience init(size: PixelSize, color: (_ x: Int, _ y: Int) -> Color) throws(SheenError) {
        try Image.check(size)
        self.init(validSize: size) { plane in
            for y in 0..<size.height {
                for x in 0..<size.width { plane[x, y] = color(x, y).pixel }
            }
        }
    }

    /// `draw` must write every pixel.
    package init(validSize size: PixelSize, draw: (Plane<UInt32>) -> Void) {
        let plane: Plane<UInt32> = storage.plane(width: size.width, height: size.height)
        draw(plane)
        self.plane = plane
        self.isOpaque = (0..<size.height).allSatisfy { Self.isOpaque(plane.row($0)) }
    }

    @_optimize(speed)
    private static func isOpaque(_ row: UnsafeMutableBufferPointer<UInt32>) -> Bool {
        var common = SIMD8<UInt32>(repeating: .max)
        let whole = row.count / 8 * 8
        for x in stride(from: 0, to: whole, by: 8) {
            common &= UnsafeRawBufferPointer(row).loadUnaligned(fromByteOffset: 4 &* x, as: SIMD8<UInt32>.self)
        }
        return row[whole...].reduce(common.min(), &) >> 24 == 0xFF
    }

    package static func check(_ size: PixelSize) throws(SheenError) {
        guard size.isWithinLimits else {
            throw SheenError("\(size.text) is outside the limit of 1 to \(PixelSize.longestSide) pixels a side")
        }
    }

    /// The pixel at a column and row, as premultiplied `0xAARRGGBB`. As with an array, they must be within its size.
    public subscript(x: Int, y: Int) -> UInt32 { plane[x, y] }

    /// Whether both have the same size and pixels.
    public static func == (a: Image, b: Image) -> Bool {
        a === b || a.size == b.size && (0..<a.size.height).allSatisfy { a.plane.row($0).elementsEqual(b.plane.row($0)) }
    }

    package func cropped(to rect: PixelRect) -> Image { Image(self, croppedTo: rect) }

    /// Copies the pixels into `memory`, row after row, with no gaps.
    package func copy(toUnsafeBytes memory: UnsafeMutableRawBufferPointer) {
        memory.copyMemory(
            from: UnsafeRawBufferPointer(start: plane.row(0).baseAddress, count: 4 * size.width * size.height))
        withExtendedLifetime(self) {}
    }

    /// The picture tiled over an area, from the top left corner on.
    package func repeated(over area: PixelSize) -> Image {
        Image(validSize: area) { target in
            for y in 0..<area.height {
                for x in 0..<area.width { target[x, y] = plane[x % plane.width, y % plane.height] }
            }
        }
    }

    package convenience init(_ whole: Image, croppedTo rect: PixelRect) {
        self.init(validSize: rect.size) {
            Kernels.best.run(Blend(.image(whole.plane.part(rect)), into: $0, .inside))
        }
        withExtendedLifetime(whole) {}
    }
}

extension Plane {
    @inline(__always)
    package func part(_ rect: PixelRect) -> Plane {
        part(x: rect.minX, y: rect.minY, width: rect.width, height: rect.height)
    }

    /// The part that shows in an area when the plane is stretched over a frame. Nil unless it lies pixel on pixel.
    package func part(in area: PixelRect, ifLaidOver frame: Rect) -> Plane? {
        // The conversion from points to pixels leaves rounding errors in a frame.
        let tolerance = 1e-4
        guard abs(frame.width - Double(width)) + abs(frame.height - Double(height)) < tolerance else { return nil }
        let aligned = PixelRect(x: Int(rounding: frame.x), y: Int(rounding: frame.y), width: width, height: height)
        guard (frame.origin - aligned.rect.origin).length < tolerance, aligned.contains(area) else { return nil }
        return part(area.offset(x: -aligned.minX, y: -aligned.minY))
    }
}

extension Stamp {
    package var frame: PixelRect { PixelRect(x: x, y: y, width: coverage.width, height: coverage.height) }
}

/// Coverage in memory, such as a glyph's: one byte a pixel.
package final class Bitmap: Equatable {
    private let storage: PlaneStorage<UInt8> = PlaneStorage()
    package let plane: Plane<UInt8>

    /// A bitmap that is clear all over.
    package init(size: PixelSize) { plane = storage.zeroedPlane(width: size.width, height: size.height) }

    package static func == (a: Bitmap, b: Bitmap) -> Bool { a === b }
}
