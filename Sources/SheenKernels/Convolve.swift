/// Makes each pixel a weighted mean of a run of the source's, rounded to the nearest.
///
/// The run starts at the pixel's own place. So along the axis, the source is longer than the target by all weights but one.
@usableFromInline package struct Convolve {
    @usableFromInline package enum Axis {
        case across, down
    }

    @usableFromInline package var target: Plane<UInt32>
    @usableFromInline package var source: Plane<UInt32>
    /// One row of 256ths, which add up to 256.
    @usableFromInline package var weights: Plane<UInt16>
    @usableFromInline package var axis: Axis

    @inlinable
    package init(_ source: Plane<UInt32>, into target: Plane<UInt32>, _ axis: Axis, weights: Plane<UInt16>) {
        self.target = target
        self.source = source
        self.weights = weights
        self.axis = axis
    }

    @inlinable @_transparent
    func run() {
        precondition(weights.width > 0 && weights.height > 0)
        precondition(source.width >= target.width + (axis == .across ? weights.width - 1 : 0))
        precondition(source.height >= target.height + (axis == .down ? weights.width - 1 : 0))
        let step: Int = axis == .across ? 1 : source.stride
        for y in 0..<target.height {
            @_transparent func mean(_ x: Int) -> Pixels {
                var (blueRed, greenAlpha) = (Channels(all: 128), Channels(all: 128))
                var place: UnsafeMutablePointer<UInt32> = source.unsafeRow(y) + x
                for index in 0..<weights.width {
                    let (pixels, weight) = (Pixels(loading: place), Channels(all: weights.unsafeRow(0)[index]))
                    blueRed = blueRed + pixels.blueRed * weight
                    greenAlpha = greenAlpha + pixels.greenAlpha * weight
                    place += step
                }
                return Pixels(blueRed: blueRed >> 8, greenAlpha: greenAlpha >> 8)
            }
            target.fillRow(y, mean)
        }
    }
}
