/// Packs a block into a display's format.
///
/// The target is scan-out memory, which is slow to read and has no slack: it is written once, in order, and exactly.
@usableFromInline package struct Convert {
    @usableFromInline package struct Layout: Equatable, Sendable {
        @usableFromInline package var bytesPerPixel: Int
        /// For blue, green and red: the lowest bit and the highest value, which is at most 255.
        @usableFromInline package var shifts: SIMD3<UInt32>
        @usableFromInline package var maxima: SIMD3<UInt32>
        /// Bits that are set in every pixel.
        @usableFromInline package var filler: UInt32

        @inlinable
        package init(bytesPerPixel: Int, shifts: SIMD3<UInt32>, maxima: SIMD3<UInt32>, filler: UInt32) {
            self.bytesPerPixel = bytesPerPixel
            self.shifts = shifts
            self.maxima = maxima
            self.filler = filler
        }
    }

    @usableFromInline package var target: Plane<UInt8>
    /// The position of the target's first pixel on the display, which dithering follows.
    @usableFromInline package var x: Int
    @usableFromInline package var y: Int
    @usableFromInline package var layout: Layout
    /// The pixels to convert. A source narrower than the target is eight pixels that repeat along each row.
    @usableFromInline package var source: Plane<UInt32>

    @inlinable
    package init(_ source: Plane<UInt32>, into target: Plane<UInt8>, x: Int, y: Int, layout: Layout) {
        self.target = target
        self.x = x
        self.y = y
        self.layout = layout
        self.source = source
    }

    /// Copies pixels as they are, with their alpha.
    package init(copying source: Plane<UInt32>, into target: Plane<UInt32>) {
        let layout = Layout(bytesPerPixel: 4, shifts: SIMD3(0, 8, 16), maxima: SIMD3(repeating: 255), filler: 0)
        self.init(source, into: target.bytes, x: 0, y: 0, layout: layout)
    }

    // Constant arguments, so that inlining leaves a loop for each case.
    @inlinable @_transparent
    func run<CPU: InstructionSet>(on cpu: CPU.Type) {
        if layout.bytesPerPixel == 2 {
            if layout.isRGB565 {
                write(bytesPerPixel: 2, as: .rgb565, on: cpu)
            } else {
                write(bytesPerPixel: 2, as: .other, on: cpu)
            }
        } else if layout.bytesPerPixel == 3 {
            write(bytesPerPixel: 3, as: .other, on: cpu)
        } else if layout.isNative {
            write(bytesPerPixel: 4, as: .native, on: cpu)
        } else {
            write(bytesPerPixel: 4, as: .other, on: cpu)
        }
    }

    @inlinable @_transparent
    func write<CPU: InstructionSet>(bytesPerPixel: Int, as kind: Layout.Kind, on cpu: CPU.Type) {
        let width = target.width / bytesPerPixel
        let repeats: Bool = source.width < width
        precondition(
            source.height == target.height && (repeats ? source.width == 8 && width & 7 == 0 : source.width == width))
        if repeats {
            writeRepeating(width: width, bytesPerPixel: bytesPerPixel, as: kind)
        } else {
            writeEach(width: width, bytesPerPixel: bytesPerPixel, as: kind, on: cpu)
        }
    }

    @inlinable @_transparent
    func writeRepeating(width: Int, bytesPerPixel: Int, as kind: Layout.Kind) {
        let dither = Dither(x: x)
        for row in 0..<target.height {
            let pixels = Pixels(loading: source.unsafeRow(row))
            let words: Pixels = layout.words(for: pixels, thresholds: dither.thresholds(y: y &+ row), as: kind)
            var to = UnsafeMutableRawPointer(target.unsafeRow(row))
            @_transparent func writeEight() {
                Self.store(words, bytesPerPixel: bytesPerPixel, at: to)
                to += 8 &* bytesPerPixel
            }
            let sixteen = SIMD16<UInt16>(lowHalf: words.lowHalves, highHalf: words.lowHalves)
            @_transparent func writeSixteen() {
                to.storeBytes(of: sixteen, as: SIMD16<UInt16>.self)
                to += 32
            }
            if bytesPerPixel == 2 {
                Self.repeatUnrolled(times: width &>> 4, writeSixteen)
                if width & 8 != 0 { writeEight() }
            } else {
                Self.repeatUnrolled(times: width &>> 3, writeEight)
            }
        }
    }

    @inlinable @_transparent
    func writeEach<CPU: InstructionSet>(width: Int, bytesPerPixel: Int, as kind: Layout.Kind, on cpu: CPU.Type) {
        let dither = Dither(x: x)
        for row in 0..<target.height {
            let thresholds: Pixels = dither.thresholds(y: y &+ row)
            var from: UnsafeMutablePointer<UInt32> = source.unsafeRow(row)
            var to = UnsafeMutableRawPointer(target.unsafeRow(row))
            @_transparent func writeEight() {
                let words: Pixels = layout.words(for: Pixels(loading: from), thresholds: thresholds, as: kind)
                Self.store(words, bytesPerPixel: bytesPerPixel, at: to)
                from += 8
                to += 8 &* bytesPerPixel
            }
            if bytesPerPixel == 2 {
                for _ in 0..<width &>> 4 {
                    layout.shortWords(forPixelsAt: from, thresholds: thresholds, as: kind, on: cpu).pixels.store(to: to)
                    from += 16
                    to += 32
                }
                if width & 8 != 0 { writeEight() }
            } else if case .native = kind {
                Self.repeatUnrolled(times: width &>> 3, writeEight)
            } else {
                for _ in 0..<width &>> 3 { writeEight() }
            }
            guard width & 7 != 0 else { continue }
            var tail: SIMD8<UInt32> = .zero
            let words: Pixels = layout.words(for: Pixels(loading: from), thresholds: thresholds, as: kind)
            Self.store(words, bytesPerPixel: bytesPerPixel, at: &tail)
            to.copyMemory(from: &tail, byteCount: (width & 7) &* bytesPerPixel)
        }
    }

    /// Repeats a step in an unrolled loop, for a step so short that the loop's counting would take as long.
    @inlinable @_transparent
    static func repeatUnrolled(times: Int, _ step: () -> Void) {
        var left: Int = times
        while left >= 4 {
            step()
            step()
            step()
            step()
            left &-= 4
        }
        if times & 2 != 0 {
            step()
            step()
        }
        if times & 1 != 0 { step() }
    }

    @inlinable @_transparent
    static func store(_ words: Pixels, bytesPerPixel: Int, at place: UnsafeMutableRawPointer) {
        switch bytesPerPixel {
        case 2:
            place.storeBytes(of: words.lowHalves, as: SIMD8<UInt16>.self)
        case 3:
            let lanes: SIMD8<UInt32> = words.lanes
            @_transparent func pair(_ index: Int) -> UInt64 {
                UInt64(lanes[index]) | UInt64(lanes[index &+ 1]) &<< 24
            }
            place.storeBytes(of: pair(0) | pair(2) &<< 48, as: UInt64.self)
            place.storeBytes(of: pair(2) &>> 16 | pair(4) &<< 32, toByteOffset: 8, as: UInt64.self)
            place.storeBytes(of: pair(4) &>> 32 | pair(6) &<< 16, toByteOffset: 16, as: UInt64.self)
        default:
            words.store(to: place)
        }
    }
}
