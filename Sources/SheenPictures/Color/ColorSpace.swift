internal import CSystem

/// The colour space that a file declares for its pixels.
enum ColorSpace {
    /// What a file has for each pixel. Decoders give greys as red, green and blue.
    enum Samples {
        case grey, rgb
        /// Cyan, magenta, yellow and black, each as how much light it lets through.
        case inks
    }

    /// Also what a file is taken to have if it does not say.
    case sRGB
    case calibrated(Primaries, ToneCurve)
    case profile(ICCProfile)
    /// Something that Sheen cannot use. The text says what, such as "a damaged colour profile".
    case unusable(String)

    var isSRGB: Bool { if case .sRGB = self { true } else { false } }

    init(profile bytes: [UInt8], for samples: Samples) {
        let profile = ICCProfile(bytes: bytes)
        self =
            switch (profile.samples, samples) {
            case (nil, _): .unusable("a colour profile that is damaged or of an unusual kind")
            case (.grey, .grey), (.rgb, .grey), (.rgb, .rgb): profile.isSRGB ? .sRGB : .profile(profile)
            case (.inks, .inks): .profile(profile)
            default: .unusable("a colour profile for another kind of picture")
            }
    }
}

/// CIE's x and y of white, red, green and blue.
struct Primaries {
    static var sRGB: Primaries { Primaries(numbers: [0.3127, 0.329, 0.64, 0.33, 0.3, 0.6, 0.15, 0.06]) }
    static var displayP3: Primaries { Primaries(numbers: [0.3127, 0.329, 0.68, 0.32, 0.265, 0.69, 0.15, 0.06]) }
    static var rec2020: Primaries { Primaries(numbers: [0.3127, 0.329, 0.708, 0.292, 0.17, 0.797, 0.131, 0.046]) }

    let numbers: [Double]

    var isSRGB: Bool { zip(numbers, Self.sRGB.numbers).allSatisfy { abs($0 - $1) < 0.002 } }
}

/// The light that a stored level `x` stands for, both from 0 to 1. It is `(scale × x + offset)^gamma` from the knee on,
/// and `slope × x` below it.
struct ToneCurve {
    static var sRGB: ToneCurve {
        ToneCurve(gamma: 2.4, scale: 1 / 1.055, offset: 0.055 / 1.055, slope: 1 / 12.92, knee: 0.04045)
    }

    var gamma: Double
    var scale: Double = 1
    var offset: Double = 0
    var slope: Double = 0
    var knee: Double = 0

    func light(at level: Double) -> Double { level < knee ? slope * level : pow(max(0, scale * level + offset), gamma) }

    func level(of light: Double) -> Double {
        light < slope * knee ? light / slope : (pow(light, 1 / gamma) - offset) / scale
    }
}
