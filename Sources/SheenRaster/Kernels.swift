import SheenKernels
import SheenKernelsAVX2
import SheenKernelsBaseline
import SheenSystem

/// The instruction set that draws. All of them give the same bytes.
package enum Kernels: Sendable {
    case baseline
    case avx2

    package static let best: Kernels = ThisProcess.hasAVX2 ? .avx2 : .baseline

    package static var available: [Kernels] { best == .baseline ? [.baseline] : [.baseline, best] }

    package var name: String {
        #if arch(x86_64)
            self == .avx2 ? "avx2" : "sse2"
        #elseif canImport(SheenKernelsNEON)
            "neon"
        #else
            "portable"
        #endif
    }

    @inline(__always)
    package func run(_ job: Job) {
        #if arch(x86_64)
            if self == .avx2 { return job.runOnAVX2() }
        #endif
        job.runOnBaseline()
    }

    @inline(__always)
    package func run(_ blend: Blend) {
        #if arch(x86_64)
            if self == .avx2 { return blend.runOnAVX2() }
        #endif
        blend.runOnBaseline()
    }
}
