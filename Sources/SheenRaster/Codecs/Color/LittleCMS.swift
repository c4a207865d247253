import SheenSystem

/// A transform to sRGB in Little CMS, which is loaded when a picture first needs it.
final class LittleCMS {
    private typealias Handle = OpaquePointer?
    private typealias Numbers = UnsafePointer<Double>

    // The library's codes for the layout of pixels with 8 bits to the sample.
    private static var greyLayout: UInt32 { 0x3_0009 }
    private static var bgraLayout: UInt32 { 0x4_4499 }
    private static var reversedCMYKLayout: UInt32 { 0x6_2021 }

    private let samples: ColorSpace.Samples
    private let transform: Handle
    private let run: @convention(c) (Handle, UnsafeRawPointer?, UnsafeMutableRawPointer?, UInt32) -> Void
    private let delete: @convention(c) (Handle) -> Void

    /// Nil if the library makes no sense of the profile.
    static func transform(from profile: ICCProfile) throws(SheenError) -> LittleCMS? {
        let library = try PictureLibrary.littleCMS.load()
        let open: @convention(c) (UnsafeRawPointer, UInt32) -> Handle =
            try library.unsafeFunction("cmsOpenProfileFromMem")
        guard let samples = profile.samples else { return nil }
        return try LittleCMS(taking: open(profile.bytes, UInt32(profile.bytes.count)), for: samples, in: library)
    }

    /// Nil if the primaries span no colours.
    static func transform(from primaries: Primaries, _ curve: ToneCurve) throws(SheenError) -> LittleCMS? {
        let library = try PictureLibrary.littleCMS.load()
        let makeCurve: @convention(c) (Handle, Int32, Numbers) -> Handle =
            try library.unsafeFunction("cmsBuildParametricToneCurve")
        let freeCurve: @convention(c) (Handle) -> Void = try library.unsafeFunction("cmsFreeToneCurve")
        let makeProfile: @convention(c) (Numbers, Numbers, UnsafePointer<Handle>) -> Handle =
            try library.unsafeFunction("cmsCreateRGBProfile")
        let kindWithKnee: Int32 = 4
        let terms = [curve.gamma, curve.scale, curve.offset, curve.slope, curve.knee]
        guard let tones = makeCurve(nil, kindWithKnee, terms) else { return nil }
        defer { freeCurve(tones) }
        // Each x and y is followed by a luminance.
        let points: [Double] = (0..<4).flatMap { [primaries.numbers[2 * $0], primaries.numbers[2 * $0 + 1], 1] }
        let profile = makeProfile(points, Array(points.dropFirst(3)), [tones, tones, tones])
        return try LittleCMS(taking: profile, for: .rgb, in: library)
    }

    private init?(taking profile: Handle, for samples: ColorSpace.Samples, in library: DynamicLibrary)
        throws(SheenError)
    {
        let close: @convention(c) (Handle) -> Int32 = try library.unsafeFunction("cmsCloseProfile")
        let makeSRGB: @convention(c) () -> Handle = try library.unsafeFunction("cmsCreate_sRGBProfile")
        let make: @convention(c) (Handle, UInt32, Handle, UInt32, UInt32, UInt32) -> Handle =
            try library.unsafeFunction("cmsCreateTransform")
        run = try library.unsafeFunction("cmsDoTransform")
        delete = try library.unsafeFunction("cmsDeleteTransform")
        let screen = makeSRGB()
        defer { for handle in [profile, screen] { _ = close(handle) } }
        let perceptual: UInt32 = 0
        // Without it, the darkest ink would be the grey that it is on paper.
        let blackPointCompensation: UInt32 = 0x2000
        let layout = samples == .grey ? Self.greyLayout : samples == .rgb ? Self.bgraLayout : Self.reversedCMYKLayout
        guard profile != nil, screen != nil,
            let transform = make(profile, layout, screen, Self.bgraLayout, perceptual, blackPointCompensation)
        else { return nil }
        self.transform = transform
        self.samples = samples
    }

    deinit { delete(transform) }

    func apply(to pixels: UnsafeMutableBufferPointer<UInt32>) {
        guard samples != .grey else {
            var greys = [UInt32](repeating: 0, count: 256)
            run(transform, [UInt8](0...255), &greys, 256)
            for index in pixels.indices {
                pixels[index] = pixels[index] & 0xFF00_0000 | greys[Int(pixels[index] & 0xFF)]
            }
            return
        }
        // The library leaves each pixel's fourth byte as it is.
        run(transform, pixels.baseAddress, pixels.baseAddress, UInt32(pixels.count))
        if samples == .inks { for index in pixels.indices { pixels[index] |= 0xFF00_0000 } }
    }
}
