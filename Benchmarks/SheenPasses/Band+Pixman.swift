import CPixman
import SheenKernels
import SheenRaster

extension Band {
    /// One of pixman's images. They last as long as the process.
    private typealias Picture = OpaquePointer?

    func drawWithPixman(_ work: Work, times: Int) {
        let whole: Picture = picture(of: target)
        switch work {
        case .colour:
            composite(PIXMAN_OP_OVER, solid, into: whole, times: times)
        case .image:
            composite(PIXMAN_OP_OVER, picture(of: source), into: whole, times: times)
        case .mask:
            composite(PIXMAN_OP_OVER, solid, through: picture(of: mask, as: PIXMAN_a8), into: whole, times: times)
        case .rgb565:
            composite(PIXMAN_OP_SRC, picture(of: source), into: picture(of: narrow, as: PIXMAN_r5g6b5), times: times)
        case .gradient:
            composite(PIXMAN_OP_SRC, diagonal, into: whole, times: times)
        case .rotation:
            composite(PIXMAN_OP_SRC, turnedSource, into: picture(of: turned), times: times)
        }
    }

    private func composite(
        _ operation: pixman_op_t, _ source: Picture, through mask: Picture = nil, into target: Picture, times: Int
    ) {
        let width: Int32 = pixman_image_get_width(target)
        let height: Int32 = pixman_image_get_height(target)
        for _ in 0..<times {
            pixman_image_composite32(operation, source, mask, target, 0, 0, 0, 0, 0, 0, width, height)
        }
    }

    private func picture<Element>(of plane: Plane<Element>, as format: pixman_format_code_t = PIXMAN_a8r8g8b8)
        -> Picture
    {
        let pitch = Int32(plane.stride * MemoryLayout<Element>.size)
        let bitsPerPixel = Int32(format.rawValue >> 24)
        let words = UnsafeMutablePointer<UInt32>(OpaquePointer(plane.row(0).baseAddress))
        return pixman_image_create_bits(format, 8 * pitch / bitsPerPixel, Int32(plane.height), words, pitch)
    }

    private var solid: Picture {
        func channel(_ shift: UInt32) -> UInt16 { UInt16(Self.color >> shift & 0xFF) * 257 }
        var color = pixman_color(red: channel(16), green: channel(8), blue: channel(0), alpha: channel(24))
        return pixman_image_create_solid_fill(&color)
    }

    private var diagonal: Picture {
        var start = pixman_point_fixed(x: 0, y: 0)
        var end = pixman_point_fixed(x: Self.fixed(target.width), y: Self.fixed(target.height))
        let stops: [pixman_gradient_stop] = [
            pixman_gradient_stop(x: 0, color: pixman_color(red: 0, green: 0, blue: 0, alpha: .max)),
            pixman_gradient_stop(
                x: Self.fixed(1), color: pixman_color(red: .max, green: .max, blue: .max, alpha: .max)),
        ]
        return pixman_image_create_linear_gradient(&start, &end, stops, 2)
    }

    private var turnedSource: Picture {
        let one: pixman_fixed_t = Self.fixed(1)
        var clockwise = pixman_transform(matrix: ((0, one, 0), (-one, 0, Self.fixed(source.height)), (0, 0, one)))
        let result: Picture = picture(of: source)
        pixman_image_set_transform(result, &clockwise)
        return result
    }

    private static func fixed(_ value: Int) -> pixman_fixed_t { pixman_fixed_t(value << 16) }
}
