import CPixman
import Sheen
import SheenKernels

/// One pass over a whole frame, beside pixman doing the same.
struct KernelBenchmarks {
    private let frame: Frame

    init(_ frame: Frame) { self.frame = frame }

    func run() throws(SheenError) {
        let size = frame.size
        let whole = PixelRect(size: frame.size)
        let target: OpaquePointer? = image(
            PIXMAN_x8r8g8b8, size, frame.target.row(0).baseAddress, pitch: 4 * size.width)
        let source: OpaquePointer? = image(
            PIXMAN_a8r8g8b8, size, frame.source.row(0).baseAddress, pitch: 4 * size.width)
        let mask: OpaquePointer? = image(PIXMAN_a8, size, frame.mask.row(0).baseAddress, pitch: size.width)
        var translucent: pixman_color = pixman_color(red: 0x1010, green: 0x3030, blue: 0x6060, alpha: 0x8080)
        let solid: OpaquePointer? = pixman_image_create_solid_fill(&translucent)
        Report.row("", "Sheen", "baseline", "pixman", "vs pixman", "baseline", "of memcpy")

        try compare("colour over", result: frame.picture()) {
            composite(PIXMAN_OP_OVER, solid, nil, target, size)
        } ours: {
            $0.run(Blend(.color(0x8010_3060), into: frame.target, .over))
        }
        try compare("image over", result: frame.picture()) {
            composite(PIXMAN_OP_OVER, source, nil, target, size)
        } ours: {
            $0.run(Blend(.image(frame.source), into: frame.target, .over))
        }
        try compare(
            "colour through a mask", result: frame.picture()
        ) {
            composite(PIXMAN_OP_OVER, solid, mask, target, size)
        } ours: {
            $0.run(Blend(.color(0x8010_3060), into: frame.target, .over, coverage: .pixels(frame.mask)))
        }

        let diagonal: Shader = Fill.gradient(Gradient(colors: [.black, .white], start: .zero, end: Point(x: 1, y: 1)))
            .shader(over: whole.rect)
        var ends: [pixman_point_fixed] = [
            pixman_point_fixed(x: 0, y: 0), pixman_point_fixed(x: Int32(size.width << 16), y: Int32(size.height << 16)),
        ]
        let stops: [pixman_gradient_stop] = [UInt16.min, .max].map {
            pixman_gradient_stop(
                x: $0 == 0 ? 0 : 1 << 16, color: pixman_color(red: $0, green: $0, blue: $0, alpha: .max))
        }
        var start: pixman_point_fixed = ends.removeFirst()
        let ramp: OpaquePointer? = pixman_image_create_linear_gradient(&start, &ends, stops, 2)
        let scratch = Band.Scratch()
        try compare(
            "diagonal gradient (ours dithered)", tolerance: 1, result: frame.picture()
        ) {
            composite(PIXMAN_OP_SRC, ramp, nil, target, size)
        } ours: {
            Band(frame.target, at: whole, scratch: scratch, kernels: $0).fill(whole, with: diagonal, through: nil)
        }

        let narrow = try Surface(size: size, format: .rgb565)
        let narrowImage: OpaquePointer? = narrow.withUnsafeMutableBytes {
            image(PIXMAN_r5g6b5, size, $0.baseAddress, pitch: narrow.pitch)
        }
        try compare(
            "to RGB565 (ours dithered)", tolerance: 4, result: narrow.picture()
        ) {
            composite(PIXMAN_OP_SRC, source, nil, narrowImage, size)
        } ours: {
            narrow.write(frame.source, at: whole, rotation: .upright, kernels: $0)
        }
        try compareRotation(of: source)
    }

    /// In tiles, as the renderer does it.
    private func compareRotation(of source: OpaquePointer?) throws(SheenError) {
        let turned = try Surface(size: Rotation.clockwise.apply(to: frame.size), format: .xrgb8888)
        let turnedImage: OpaquePointer? = turned.withUnsafeMutableBytes {
            image(PIXMAN_a8r8g8b8, turned.size, $0.baseAddress, pitch: turned.pitch)
        }
        var transform: pixman_transform = pixman_transform(
            matrix: ((0, 1 << 16, 0), (-1 << 16, 0, Int32(frame.size.height << 16)), (0, 0, 1 << 16)))
        pixman_image_set_transform(source, &transform)
        try compare(
            "rotation by 90°", result: turned.picture()
        ) {
            composite(PIXMAN_OP_SRC, source, nil, turnedImage, turned.size)
        } ours: { kernels in
            for y in stride(from: 0, to: turned.size.height, by: 304) {
                for x in stride(from: 0, to: turned.size.width, by: 80) {
                    let tile = PixelRect(x: x, y: y, width: 80, height: 304).intersection(
                        PixelRect(size: turned.size))
                    turned.write(
                        frame.source.part(Rotation.counterclockwise.apply(to: tile, in: turned.size)), at: tile,
                        rotation: .clockwise, kernels: kernels)
                }
            }
        }
    }

    private func compare(
        _ name: String, tolerance: Double = 0, result: @autoclosure () -> Image, peer: @escaping () -> Void,
        ours: @escaping (Kernels) -> Void
    ) throws(SheenError) {
        let pictures: [Image] = [{ ours(.best) }, peer].map { draw in
            frame.clear()
            draw()
            return result()
        }
        try pictures[0].check(against: pictures[1], tolerance: tolerance, in: name)
        let times: [Double] = race([{ ours(.best) }, { ours(.baseline) }, peer, frame.memcpy])
        Report.row(
            name, Report.milliseconds(times[0]), Report.milliseconds(times[1]), Report.milliseconds(times[2]),
            Report.ratio(times[2], times[0]), Report.ratio(times[2], times[1]), Report.ratio(times[0], times[3]))
    }

    private func image(_ format: pixman_format_code_t, _ size: PixelSize, _ bytes: UnsafeMutableRawPointer?, pitch: Int)
        -> OpaquePointer?
    {
        pixman_image_create_bits(
            format, Int32(size.width), Int32(size.height), bytes?.assumingMemoryBound(to: UInt32.self), Int32(pitch))
    }

    private func composite(
        _ operation: pixman_op_t, _ source: OpaquePointer?, _ mask: OpaquePointer?, _ target: OpaquePointer?,
        _ size: PixelSize
    ) {
        pixman_image_composite32(
            operation, source, mask, target, 0, 0, 0, 0, 0, 0, Int32(size.width), Int32(size.height))
    }
}
