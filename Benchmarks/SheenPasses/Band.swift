import SheenKernels
import SheenRaster

/// The memory that a pass reads and writes. No pixel is clear or opaque, so none can be skipped.
struct Band {
    static let color: UInt32 = 0x8010_3060

    let source: Plane<UInt32>
    let mask: Plane<UInt8>
    let target: Plane<UInt32>
    /// The target of a rotation.
    let turned: Plane<UInt32>
    /// The target of a conversion, with two bytes for each pixel.
    let narrow: Plane<UInt8>

    init(width: Int, height: Int) {
        source = Self.plane(width: width, height: height)
        mask = Self.plane(width: width, height: height)
        target = Self.plane(width: width, height: height)
        turned = Self.plane(width: height, height: width)
        narrow = Self.plane(width: 2 * width, height: height)
        for y in 0..<height {
            for x in 0..<width {
                source[x, y] = Self.pixel(x + 7 * y)
                target[x, y] = Self.pixel(3 * x + y)
                mask[x, y] = UInt8(1 + (5 * x + y) % 254)
            }
        }
    }

    func result(of work: Work) -> [UInt8] {
        switch work {
        case .colour, .image, .mask, .gradient: Self.bytes(of: target)
        case .rgb565: Self.bytes(of: narrow)
        case .rotation: Self.bytes(of: turned)
        }
    }

    private static func pixel(_ seed: Int) -> UInt32 {
        let alpha = UInt32(1 + seed % 254)
        return alpha << 24 | alpha << 16 | (alpha / 2) << 8 | alpha / 3
    }

    /// It lasts as long as the process.
    private static func plane<Element>(width: Int, height: Int) -> Plane<Element> {
        Unmanaged.passRetained(PlaneStorage<Element>()).takeUnretainedValue().zeroedPlane(width: width, height: height)
    }

    private static func bytes<Element>(of plane: Plane<Element>) -> [UInt8] {
        let count: Int = plane.width * plane.height * MemoryLayout<Element>.size
        return Array(UnsafeRawBufferPointer(start: plane.row(0).baseAddress, count: count))
    }
}
