#if canImport(SheenKernelsNEON)
    import SheenKernelsNEON

    /// Eight pixels with a vector for each channel, into which NEON sorts them as it loads.
    @usableFromInline
    struct Colors: EightPixels {
        @usableFromInline var blue: Amounts
        @usableFromInline var green: Amounts
        @usableFromInline var red: Amounts
        @usableFromInline var alpha: Amounts

        /// Small ARM cores run in order, and four channels are too few to cover a multiplication's latency.
        /// Only arm64 has the registers for two sets of four.
        @inlinable @_transparent
        static var isBestInPairs: Bool {
            #if arch(arm64)
                true
            #else
                false
            #endif
        }

        @inlinable @_transparent
        init(blue: Amounts, green: Amounts, red: Amounts, alpha: Amounts) {
            self.blue = blue
            self.green = green
            self.red = red
            self.alpha = alpha
        }

        @inlinable @_transparent
        init(all color: UInt32) {
            blue = Amounts(level: UInt8(truncatingIfNeeded: color))
            green = Amounts(level: UInt8(truncatingIfNeeded: color &>> 8))
            red = Amounts(level: UInt8(truncatingIfNeeded: color &>> 16))
            alpha = Amounts(level: UInt8(truncatingIfNeeded: color &>> 24))
        }

        @inlinable @_transparent
        init(loading source: UnsafeRawPointer) {
            let (blue, green, red, alpha) = sheen_vld4(source).val
            self.init(blue: Amounts(blue), green: Amounts(green), red: Amounts(red), alpha: Amounts(alpha))
        }

        @inlinable @_transparent
        func store(to target: UnsafeMutableRawPointer) {
            sheen_vst4(target, uint8x8x4_t(val: (blue.lanes, green.lanes, red.lanes, alpha.lanes)))
        }

        @inlinable @_transparent
        func first(_ count: Int, then other: Colors) -> Colors {
            let wanted: SIMD8<UInt8> = sheen_vclt(
                SIMD8(0, 1, 2, 3, 4, 5, 6, 7), sheen_vdup(UInt8(truncatingIfNeeded: count)))
            return Colors(
                blue: Amounts(sheen_vbsl(wanted, blue.lanes, other.blue.lanes)),
                green: Amounts(sheen_vbsl(wanted, green.lanes, other.green.lanes)),
                red: Amounts(sheen_vbsl(wanted, red.lanes, other.red.lanes)),
                alpha: Amounts(sheen_vbsl(wanted, alpha.lanes, other.alpha.lanes)))
        }

        @inlinable @_transparent
        func scaled(by factor: Amounts) -> Colors {
            Colors(
                blue: blue.scaled(by: factor), green: green.scaled(by: factor), red: red.scaled(by: factor),
                alpha: alpha.scaled(by: factor))
        }

        /// Porter and Duff's source-over.
        @inlinable @_transparent
        func over(_ backdrop: Colors) -> Colors {
            let rest: Amounts = alpha.complement
            return Colors(
                blue: blue.adding(backdrop.blue, scaledBy: rest),
                green: green.adding(backdrop.green, scaledBy: rest),
                red: red.adding(backdrop.red, scaledBy: rest),
                alpha: alpha.adding(backdrop.alpha, scaledBy: rest))
        }

        /// `amount` 255ths of the way from these pixels to `other`.
        @inlinable @_transparent
        func mixed(with other: Colors, by amount: Amounts) -> Colors {
            Colors(
                blue: blue.mixed(with: other.blue, by: amount),
                green: green.mixed(with: other.green, by: amount),
                red: red.mixed(with: other.red, by: amount),
                alpha: alpha.mixed(with: other.alpha, by: amount))
        }
    }

    /// A number of 255ths for each of eight pixels.
    @usableFromInline
    struct Amounts {
        @usableFromInline var lanes: SIMD8<UInt8>

        @inlinable @_transparent init(_ lanes: SIMD8<UInt8>) { self.lanes = lanes }
        @inlinable @_transparent init(level: UInt8) { lanes = sheen_vdup(level) }

        @inlinable @_transparent
        init(loading source: UnsafeRawPointer) { lanes = source.loadUnaligned(as: SIMD8<UInt8>.self) }

        /// The nearest integers to x / 255, which are (x + x / 256) / 256 with both divisions rounded.
        @inlinable @_transparent
        init(dividing products: SIMD8<UInt16>) {
            lanes = sheen_vrshrn_8(sheen_vrsra_8(products, products))
        }

        @inlinable @_transparent
        func masked(by mask: Amounts) -> Amounts { Amounts(sheen_vand(lanes, mask.lanes)) }

        @inlinable @_transparent var complement: Amounts { Amounts(sheen_vmvn(lanes)) }

        @inlinable @_transparent
        func scaled(by factor: Amounts) -> Amounts { Amounts(dividing: sheen_vmull(lanes, factor.lanes)) }

        /// Adds `other` scaled by `factor`. The sum is part of the division's last step, so it is free where these
        /// amounts stay the same along a row.
        @inlinable @_transparent
        func adding(_ other: Amounts, scaledBy factor: Amounts) -> Amounts {
            let products: SIMD8<UInt16> = sheen_vmull(other.lanes, factor.lanes)
            return Amounts(sheen_vraddhn(sheen_vrsra_8(products, products), sheen_vshll_8(lanes)))
        }

        @inlinable @_transparent
        func mixed(with other: Amounts, by amount: Amounts) -> Amounts {
            Amounts(dividing: sheen_vmlal(sheen_vmull(lanes, amount.complement.lanes), other.lanes, amount.lanes))
        }
    }
#endif
