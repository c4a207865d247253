internal import COnDemand
import SheenBase
import SheenSystem

/// A transform to sRGB in Little CMS, which is loaded when a picture first needs it.
final class LittleCMS {
    private let samples: ColorSpace.Samples
    private let transform: OpaquePointer
    private let lcms: sheen_lcms

    static var isPresent: Bool { (try? PictureLibrary.littleCMS.load().functions(sheen_bind_lcms)) != nil }

    /// Nil if the library makes no sense of the profile.
    static func transform(from profile: ICCProfile) throws(SheenError) -> LittleCMS? {
        let lcms = try PictureLibrary.littleCMS.load().functions(sheen_bind_lcms)
        guard let samples = profile.samples else { return nil }
        return LittleCMS(
            taking: lcms.cmsOpenProfileFromMem(profile.bytes, UInt32(profile.bytes.count)), for: samples, in: lcms)
    }

    /// Nil if the primaries span no colours.
    static func transform(from primaries: Primaries, _ curve: ToneCurve) throws(SheenError) -> LittleCMS? {
        let lcms = try PictureLibrary.littleCMS.load().functions(sheen_bind_lcms)
        let kindWithKnee: Int32 = 4
        let terms = [curve.gamma, curve.scale, curve.offset, curve.slope, curve.knee]
        guard let tones = lcms.cmsBuildParametricToneCurve(nil, kindWithKnee, terms) else { return nil }
        defer { lcms.cmsFreeToneCurve(tones) }
        // Each x and y is followed by a luminance.
        let points: [Double] = (0..<4).flatMap { [primaries.numbers[2 * $0], primaries.numbers[2 * $0 + 1], 1] }
        let profile = lcms.cmsCreateRGBProfile(points, Array(points.dropFirst(3)), [tones, tones, tones])
        return LittleCMS(taking: profile, for: .rgb, in: lcms)
    }

    private init?(taking profile: OpaquePointer?, for samples: ColorSpace.Samples, in lcms: sheen_lcms) {
        let screen = lcms.cmsCreate_sRGBProfile()
        defer { for handle in [profile, screen] { _ = lcms.cmsCloseProfile(handle) } }
        // Without compensation, the darkest ink would be the grey that it is on paper.
        let flags = SHEEN_cmsFLAGS_BLACKPOINTCOMPENSATION
        let layout = samples == .grey ? SHEEN_TYPE_GRAY_8 : samples == .rgb ? SHEEN_TYPE_BGRA_8 : SHEEN_TYPE_CMYK_8_REV
        guard profile != nil, screen != nil,
            let transform = lcms.cmsCreateTransform(
                profile, layout, screen, SHEEN_TYPE_BGRA_8, SHEEN_INTENT_PERCEPTUAL, flags)
        else { return nil }
        self.transform = transform
        self.samples = samples
        self.lcms = lcms
    }

    deinit { lcms.cmsDeleteTransform(transform) }

    func apply(to pixels: UnsafeMutableBufferPointer<UInt32>) {
        guard samples != .grey else {
            var greys = [UInt32](repeating: 0, count: 256)
            lcms.cmsDoTransform(transform, [UInt8](0...255), &greys, 256)
            for index in pixels.indices {
                pixels[index] = pixels[index] & 0xFF00_0000 | greys[Int(pixels[index] & 0xFF)]
            }
            return
        }
        // The library leaves each pixel's fourth byte as it is.
        lcms.cmsDoTransform(transform, pixels.baseAddress, pixels.baseAddress, UInt32(pixels.count))
        if samples == .inks { for index in pixels.indices { pixels[index] |= 0xFF00_0000 } }
    }
}
