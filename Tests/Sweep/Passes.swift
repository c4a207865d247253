import SheenKernels
import SheenRaster
import SheenSystem

/// One kernel over a band, for counting its instructions under an emulator.
enum Passes {
    static func run(_ name: String, times: Int, size: PixelSize) {
        let storages = (PlaneStorage<UInt32>(), PlaneStorage<UInt32>(), PlaneStorage<UInt32>(), PlaneStorage<UInt8>())
        let source = storages.0.plane(width: size.width, height: size.height)
        let target = storages.1.plane(width: size.width, height: size.height)
        let turned = storages.2.plane(width: size.height, height: size.width)
        let bytes = storages.3.plane(width: 2 * size.width, height: size.height)
        // Nothing is clear or opaque, so nothing can be skipped.
        for y in 0..<size.height {
            for x in 0..<size.width {
                source[x, y] = 0x8010_3060
                bytes[x, y] = 0x80
            }
        }
        let step = Ramp.Levels(repeating: 999)
        let job: Job
        switch name {
        case "colour": job = .blend(Blend(.color(0x8010_3060), into: target, .over))
        case "image": job = .blend(Blend(.image(source), into: target, .over))
        case "mask": job = .blend(Blend(.color(0x8010_3060), into: target, .over, coverage: .pixels(bytes)))
        case "gradient": job = .ramp(Ramp(into: target, x: 0, y: 0, start: .zero, columnStep: step, rowStep: step))
        case "rgb565": job = .convert(Convert(source, into: bytes, x: 0, y: 0, layout: PixelFormat.rgb565.layout))
        case "rotation": job = .turn(Turn(source, by: 1, into: turned))
        default: ThisProcess.exit(2)
        }
        withExtendedLifetime(storages) { for _ in 0..<times { Kernels.best.run(job) } }
    }
}
