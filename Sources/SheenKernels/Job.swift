/// One call to a kernel. ``Blend`` has an entry of its own, since a frame calls it dozens of times for a few pixels.
@usableFromInline package enum Job {
    case accumulate(Accumulate)
    case blendTiles(BlendTiles)
    case blendStamps(BlendStamps)
    case crossFade(CrossFade)
    case ramp(Ramp)
    case radial(Radial)
    case warp(Warp)
    case resamplePixels(Resample<UInt32>)
    case resampleCoverage(Resample<UInt8>)
    case turn(Turn)
    case convert(Convert)
    case shrink(Shrink)
    case convolve(Convolve)

    /// Every kernel is inlined here, and so takes on the instruction set of the module that calls this.
    ///
    /// The kernels are `@_transparent`, because the compiler gives up on `@inline(__always)` at this size. A function
    /// that is not inlined has one name in both modules, and the linker may then hand its AVX2 copy to the baseline.
    /// Ordinary Swift inlines across modules only the members of types that are `@usableFromInline`. A closure cannot
    /// be transparent, so a loop's body is a local function unless it is trivial.
    @inlinable @_transparent
    package func runInline<CPU: InstructionSet>(on cpu: CPU.Type) {
        switch self {
        case .accumulate(let accumulate): accumulate.run()
        case .blendTiles(let blend): blend.run()
        case .blendStamps(let blend): blend.run()
        case .crossFade(let fade): fade.run()
        case .ramp(let ramp): ramp.run()
        case .radial(let radial): radial.run()
        case .warp(let warp): warp.run(on: cpu)
        case .resamplePixels(let resample): resample.run(on: cpu)
        case .resampleCoverage(let resample): resample.run(on: cpu)
        case .turn(let turn): turn.run()
        case .convert(let convert): convert.run(on: cpu)
        #if Lean
            case .shrink, .convolve: preconditionFailure("The lean program blurs no backdrop.")
        #else
            case .shrink(let shrink): shrink.run()
            case .convolve(let convolve): convolve.run()
        #endif
        }
    }
}
