import SheenBase

/// Takes a picture's pixels to sRGB. Where that cannot be done right, the picture still shows, and ``flaw`` says why.
package final class ColorConversion {
    private enum Method {
        case none, press
        /// What each level of each channel becomes.
        case levels([UInt32])
        case transform(LittleCMS)
    }

    private let space: ColorSpace
    private let hasInks: Bool
    private let name: String
    /// Making a transform is slow, so it waits for the first pixels.
    private lazy var plan: (method: Method, flaw: String?) = makePlan()

    /// Nil if the picture needs neither a conversion nor a warning.
    init?(from space: ColorSpace, hasInks: Bool = false, name: String) {
        if space.isSRGB && !hasInks { return nil }
        self.space = space
        self.hasInks = hasInks
        self.name = name
    }

    var library: PictureLibrary? {
        switch space {
        case .profile: .littleCMS
        case .calibrated(let primaries, _): primaries.isSRGB ? nil : .littleCMS
        case .sRGB, .unusable: nil
        }
    }

    /// A warning, if the library that the conversion needs is missing. This is much quicker than ``flaw``.
    var libraryProblem: String? { library != nil && !LittleCMS.isPresent ? lackOfLibrary : nil }

    /// A warning, if the colours may not be those that were meant.
    var flaw: String? { plan.flaw }

    /// Converts pixels in place. Their alpha is straight and stays as it is. CMYK pixels become opaque.
    func apply(to pixels: UnsafeMutableBufferPointer<UInt32>) {
        switch plan.method {
        case .none: break
        case .press: OffsetPress.apply(to: pixels)
        case .transform(let transform): transform.apply(to: pixels)
        case .levels(let levels):
            for index in pixels.indices {
                let pixel = pixels[index]
                func channel(_ shift: UInt32) -> UInt32 { levels[Int(pixel >> shift & 0xFF)] << shift }
                pixels[index] = pixel & 0xFF00_0000 | channel(16) | channel(8) | channel(0)
            }
        }
    }

    private var lackOfLibrary: String {
        "\(name) shows in the wrong colours, since its colour profile needs \(PictureLibrary.littleCMS.nameAndRemedy)"
    }

    private func makePlan() -> (method: Method, flaw: String?) {
        let fallback: Method = hasInks ? .press : .none
        func guess(since cause: String) -> (method: Method, flaw: String?) {
            let assumption = hasInks ? "its CMYK is taken to be SWOP's" : "it is taken to be sRGB"
            return (fallback, "\(name) has \(cause), so \(assumption) and its colours may be off; export it as sRGB")
        }
        let transform: LittleCMS?
        do {
            switch space {
            case .sRGB: return guess(since: "no colour profile")
            case .unusable(let cause): return guess(since: cause)
            case .calibrated(let primaries, let curve):
                if primaries.isSRGB { return (.levels(Self.levels(of: curve)), nil) }
                transform = try LittleCMS.transform(from: primaries, curve)
            case .profile(let profile): transform = try LittleCMS.transform(from: profile)
            }
        } catch {
            return (fallback, lackOfLibrary)
        }
        guard let transform else { return guess(since: "a damaged colour profile") }
        return (.transform(transform), nil)
    }

    private static func levels(of curve: ToneCurve) -> [UInt32] {
        (0...255).map { UInt32(Int(rounding: 255 * ToneCurve.sRGB.level(of: curve.light(at: Double($0) / 255)))) }
    }
}
