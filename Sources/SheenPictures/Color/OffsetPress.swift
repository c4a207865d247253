/// The colours of inks on coated paper, for a CMYK picture whose own profile is missing or cannot be used.
///
/// This is Neugebauer's model: a colour is the mean of the sixteen solid overprints, each weighted by the share of the
/// paper that it covers. The figures are fitted to the SWOP standard, which design programs assume too.
enum OffsetPress {
    /// The overprints' colours, as blue, green and red. In an index, cyan counts 8, magenta 4, yellow 2 and black 1.
    /// Some lie outside sRGB.
    private static var overprints: [SIMD3<Float>] {
        [
            [255, 255, 255], [42, 41, 43], [30, 242, 261], [5, 37, 39],
            [141, 21, 235], [17, -3, 43], [46, 41, 229], [-2, 1, 43],
            [239, 175, -90], [43, 30, -25], [81, 165, -26], [11, 33, -26],
            [143, 56, 50], [25, -9, 6], [62, 59, 59], [0, 0, 0],
        ]
    }

    /// How much more of the paper a half tone of cyan, magenta, yellow or black seems to cover, times four.
    private static var dotGains: [SIMD3<Float>] {
        [[0.92, 0.44, -0.28], [0.17, -0.2, 0.38], [-0.08, 1.44, 0.49], [-0.16, -0.13, -0.05]]
    }

    /// From ``ColorSpace/Samples/inks`` to opaque sRGB.
    @_optimize(speed)
    static func apply(to pixels: UnsafeMutableBufferPointer<UInt32>) {
        let solids = overprints
        let gains = dotGains
        var mixes = solids
        var last: (inks: UInt32, color: UInt32) = (.max, .max)
        for index in pixels.indices {
            if pixels[index] != last.inks {
                last.inks = pixels[index]
                // Each ink in turn halves the number of colours that are left to mix.
                for ink in 0..<4 {
                    let tone = 1 - Float(last.inks >> UInt32(8 * ink) & 0xFF) / 255
                    let cover = tone + gains[ink] * (tone * (1 - tone))
                    let half = 8 >> ink
                    for mix in 0..<half {
                        let bare = ink == 0 ? solids[mix] : mixes[mix]
                        let inked = ink == 0 ? solids[mix + half] : mixes[mix + half]
                        mixes[mix] = bare + (inked - bare) * cover
                    }
                }
                func level(_ value: Float) -> UInt32 { UInt32(min(max(value, 0), 255) + 0.5) }
                last.color = 0xFF00_0000 | level(mixes[0].z) << 16 | level(mixes[0].y) << 8 | level(mixes[0].x)
            }
            pixels[index] = last.color
        }
    }
}
