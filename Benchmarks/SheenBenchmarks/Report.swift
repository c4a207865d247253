import Sheen
import SheenKernels

/// `make bench`: Sheen beside pixman, Cairo and memcpy, on one core and in one run.
enum Report {
    /// The arguments are the daemon's path, and perhaps one part to run alone, as for profiling.
    static func main() {
        let arguments: [String] = ThisProcess.rawArguments.dropFirst().map { String(utf8: $0) }
        func wants(_ part: String) -> Bool { arguments.count < 2 || arguments[1] == part }
        do {
            let frame = Frame(PixelSize(width: 1920, height: 1080))
            print("1920x1080, kernels: \(Kernels.best.name). Times are the best of several rounds, in milliseconds.\n")
            if wants("kernels") { try KernelBenchmarks(frame).run() }
            if wants("scenes") {
                try SceneBenchmarks(frame).run()
                try SceneBenchmarks(Frame(PixelSize(width: 800, height: 480))).runInRGB565()
            }
            if wants("paths") { try PathBenchmarks(frame).run() }
            if wants("nodes") { try NodeBenchmarks().run() }
            if wants("blur") { try BlurBenchmarks().run() }
            if wants("allocations") { try SceneBenchmarks(frame).countAllocations() }
            if wants("daemon") { try DaemonBenchmarks(program: arguments.first ?? "sheen").run() }
            if wants("packed") {
                try DaemonBenchmarks(program: arguments.first ?? "sheen").compareFirstFrame(
                    ofTheme: ".build/brand/packed")
            }
            guard wants("4k") else { return }
            print("\n3840x2160")
            try SceneBenchmarks(Frame(PixelSize(width: 3840, height: 2160))).run()
        } catch {
            print("sheen-bench: \(error.description)")
            ThisProcess.exit(1)
        }
    }

    static func row(_ name: String, _ cells: String...) {
        print(name.padded(to: 34) + cells.map { $0.padded(to: 12) }.joined().trimmed)
    }

    static func milliseconds(_ seconds: Double) -> String { ((seconds * 1e6).rounded() / 1000).decimalText }

    static func ratio(_ a: Double, _ b: Double) -> String { ((a / b * 100).rounded() / 100).decimalText + "x" }
}

/// The shortest time of each contender. They take turns, so that a noisy moment hits all alike, and each runs twice
/// in a row, so that it finds its data in the cache.
func race(rounds: Int = 20, _ contenders: [() -> Void]) -> [Double] {
    var best: [Double] = contenders.map { _ in .infinity }
    for turn in 0..<2 * rounds * contenders.count {
        let index: Int = turn / 2 % contenders.count
        let start: Double = monotonicTime()
        contenders[index]()
        best[index] = min(best[index], monotonicTime() - start)
    }
    return best
}

/// Full-size planes to work on. No source pixel is clear or opaque, so no contender can skip any.
final class Frame {
    let size: PixelSize
    let source: Plane<UInt32>
    let target: Plane<UInt32>
    let mask: Plane<UInt8>
    private let sourceStorage: PlaneStorage<UInt32> = PlaneStorage()
    private let targetStorage: PlaneStorage<UInt32> = PlaneStorage()
    private let maskStorage: PlaneStorage<UInt8> = PlaneStorage()

    init(_ size: PixelSize) {
        self.size = size
        source = sourceStorage.plane(width: size.width, height: size.height)
        target = targetStorage.plane(width: size.width, height: size.height)
        mask = maskStorage.plane(width: size.width, height: size.height)
        for y in 0..<size.height {
            for x in 0..<size.width {
                let alpha = UInt32(1 + (x * 7 + y * 13) % 254)
                source[x, y] = alpha << 24 | alpha / 2 << 16 | alpha / 3 << 8 | alpha
                mask[x, y] = UInt8(alpha)
            }
        }
        clear()
    }

    func clear() { Kernels.best.run(Blend(.color(0xFF20_4060), into: target, .inside)) }

    func memcpy() {
        UnsafeMutableRawBufferPointer(start: target.row(0).baseAddress, count: 4 * size.width * size.height)
            .copyMemory(
                from: UnsafeRawBufferPointer(start: source.row(0).baseAddress, count: 4 * size.width * size.height))
    }

    func picture() -> Image {
        Image(validSize: size) { Kernels.best.run(Blend(.image(target), into: $0, .inside)) }
    }
}

extension Image {
    /// In levels, over all pixels and colour channels.
    func meanDifference(from peer: Image) -> Double {
        var total: Int64 = 0
        for y in 0..<size.height {
            for x in 0..<size.width {
                for shift in stride(from: UInt32(0), to: 24, by: 8) {
                    total += abs(Int64(self[x, y] >> shift & 0xFF) - Int64(peer[x, y] >> shift & 0xFF))
                }
            }
        }
        return Double(total) / Double(3 * size.width * size.height)
    }

    /// Throws unless both show the same thing, to within a mean difference in levels.
    func check(against peer: Image, tolerance: Double, in name: String) throws(SheenError) {
        let mean = meanDifference(from: peer)
        guard mean <= tolerance else {
            throw SheenError("\(name): the peer drew another picture, \(mean.decimalText) levels off on average")
        }
    }
}
