import SheenKernels
import SheenRaster

extension Band {
    func drawWithSheen(_ work: Work, times: Int) {
        func run(_ blend: Blend) { for _ in 0..<times { Kernels.best.run(blend) } }
        func run(_ job: Job) { for _ in 0..<times { Kernels.best.run(job) } }
        switch work {
        case .colour: run(Blend(.color(Self.color), into: target, .over))
        case .image: run(Blend(.image(source), into: target, .over))
        case .mask: run(Blend(.color(Self.color), into: target, .over, coverage: .pixels(mask)))
        case .rgb565: run(.convert(Convert(source, into: narrow, x: 0, y: 0, layout: PixelFormat.rgb565.layout)))
        case .gradient: run(.ramp(diagonal))
        case .rotation: run(.turn(Turn(source, by: 1, into: turned)))
        }
    }

    /// From black at the top left corner to white at the bottom right.
    private var diagonal: Ramp {
        let white: Int64 = 255 << 24
        let lengthSquared = Int64(target.width * target.width + target.height * target.height)
        let across = UInt32(white * Int64(target.width) / lengthSquared)
        let down = UInt32(white * Int64(target.height) / lengthSquared)
        let first: UInt32 = (across + down) / 2
        return Ramp(
            into: target, x: 0, y: 0, start: Ramp.Levels(first, first, first, UInt32(white)),
            columnStep: Ramp.Levels(across, across, across, 0), rowStep: Ramp.Levels(down, down, down, 0))
    }
}
