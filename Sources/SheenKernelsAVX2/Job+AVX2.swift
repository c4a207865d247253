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

        /// Multiplying bytes in pairs picks the channels out of the pixels as it scales them.
        @_transparent
        static func rgb565(_ first: SIMD8<UInt32>, _ second: SIMD8<UInt32>, thresholds: SIMD8<UInt32>)
            -> SIMD16<UInt16>?
        {
            typealias Lanes = Builtin.Vec16xInt16
            @_transparent func pairs(_ low: UInt32, _ high: UInt32) -> Lanes {
                Builtin.reinterpretCast(SIMD8<UInt32>(repeating: low | high &<< 16))
            }
            @_transparent func scaled(_ pixels: SIMD8<UInt32>, by bytes: Lanes) -> Lanes {
                Builtin.int_x86_avx2_pmadd_ub_sw(Builtin.reinterpretCast(pixels), Builtin.reinterpretCast(bytes))
            }
            @_transparent func packed(_ a: Lanes, _ b: Lanes) -> Lanes {
                Builtin.int_x86_avx2_packusdw(Builtin.reinterpretCast(a), Builtin.reinterpretCast(b))
            }
            /// (product + 4 × threshold + 1) / 255, rounded down.
            @_transparent func reduced(_ products: Lanes, _ thresholds: Lanes) -> Lanes {
                let dither = Builtin.add_Vec16xInt16(Builtin.shl_Vec16xInt16(thresholds, pairs(2, 2)), pairs(2, 2))
                return Builtin.int_x86_avx2_pmulhu_w(Builtin.add_Vec16xInt16(products, dither), pairs(257, 257))
            }
            @_transparent func blueAndRed(_ pixels: SIMD8<UInt32>) -> Lanes {
                let paired: Lanes = Builtin.reinterpretCast(thresholds &* 0x1_0001)
                let levels = reduced(scaled(pixels, by: pairs(31, 31)), paired)
                return Builtin.reinterpretCast(Builtin.int_x86_avx2_pmadd_wd(levels, pairs(1, 1 << 11)))
            }
            // Packing works within each half of a register, so four pixels of the second eight follow four of the first.
            let fours: SIMD2<UInt64> = Builtin.reinterpretCast(
                Builtin.trunc_Vec8xInt32_Vec8xInt16(Builtin.reinterpretCast(thresholds)))
            let single: Lanes = Builtin.reinterpretCast(SIMD4(fours.x, fours.x, fours.y, fours.y))
            let products = packed(scaled(first, by: pairs(63 << 8, 0)), scaled(second, by: pairs(63 << 8, 0)))
            let green = Builtin.shl_Vec16xInt16(reduced(products, single), pairs(5, 5))
            let words = Builtin.or_Vec16xInt16(packed(blueAndRed(first), blueAndRed(second)), green)
            let ordered = shuffle(Builtin.reinterpretCast(words), by: SIMD8(0, 1, 4, 5, 2, 3, 6, 7))
            return unsafeBitCast(ordered, to: SIMD16<UInt16>.self)
        }
    }
#endif
