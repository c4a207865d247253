import SheenKernels

extension Job {
    /// Runs on the instructions that every CPU of this architecture has: SSE2 or NEON.
    @export(interface)
    package func runOnBaseline() { runInline(on: Baseline.self) }
}

extension Blend {
    @export(interface)
    package func runOnBaseline() { runInline() }
}
