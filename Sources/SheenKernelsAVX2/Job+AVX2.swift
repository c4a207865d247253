#if arch(x86_64)
    import Builtin
    import SheenKernels

    extension Job {
        /// This module alone is compiled for AVX2. Exporting only the interface keeps Embedded Swift from compiling
        /// the body again in a caller, without it.
        @export(interface)
        package func runOnAVX2() { runInline(on: AVX2.self) }
    }

    extension Blend {
        @export(interface)
        package func runOnAVX2() { runInline() }
    }

    private enum AVX2: InstructionSet {
        @_transparent static var canShuffle: Bool { true }

        @_transparent
        static func shuffle(_ lanes: SIMD8<UInt32>, by indices: SIMD8<UInt32>) -> SIMD8<UInt32> {
            Builtin.reinterpretCast(
                Builtin.int_x86_avx2_permd(Builtin.reinterpretCast(lanes), Builtin.reinterpretCast(indices)))
        }

        @_transparent
        static func interpolate(_ a: SIMD16<UInt16>, _ b: SIMD16<UInt16>, by weights: SIMD16<UInt16>) -> SIMD16<UInt16>
        {
            let start: Builtin.Vec16xInt16 = Builtin.reinterpretCast(a)
            let factors = Builtin.shl_Vec16xInt16(
                Builtin.reinterpretCast(weights), Builtin.reinterpretCast(SIMD16<UInt16>(repeating: 7)))
            let difference = Builtin.sub_Vec16xInt16(Builtin.reinterpretCast(b), start)
            return Builtin.reinterpretCast(
                Builtin.add_Vec16xInt16(start, Builtin.int_x86_avx2_pmul_hr_sw(difference, factors)))
        }
    }
#endif
