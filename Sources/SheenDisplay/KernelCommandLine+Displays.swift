import SheenBase
import SheenValues

// What the kernel's command line says about displays.
extension KernelCommandLine {
    /// From `fbcon=rotate:N`, which counts quarter turns clockwise.
    package var consoleRotation: Rotation? {
        let settings: [String] = kernelWords.compactMap { $0.after("fbcon=") }.flatMap { $0.pieces(separatedBy: ",") }
        let quarterTurns: UInt8? = settings.compactMap { $0.after("rotate:").flatMap { UInt8($0) } }.last
        return quarterTurns.flatMap { Rotation(rawValue: 90 * Int($0)) }
    }

    /// From `video=NAME:…,rotate=N`, which counts degrees counterclockwise.
    package func rotation(of connector: String?) -> Rotation? {
        let degrees: Int? = video(for: connector).compactMap { $0.after("rotate=").flatMap { Int($0) } }.last
        return degrees.flatMap { Rotation(rawValue: $0) }?.inverse
    }

    /// From `video=NAME:…,reflect_x,reflect_y`.
    func flip(of connector: String) -> DisplayOptions.Flip {
        let parts = video(for: connector)
        let horizontal: DisplayOptions.Flip = parts.contains("reflect_x") ? .horizontal : []
        return horizontal.union(parts.contains("reflect_y") ? .vertical : [])
    }

    /// From `video=NAME:800x480M-24@60D`, in which all but the size is optional.
    package func mode(of connector: String) -> DisplayOptions.Mode? {
        func leadingNumber(_ text: String?) -> Int? {
            text.flatMap { Int(String(utf8: $0.utf8.prefix { $0.isDigit })) }
        }
        guard let spec = video(for: connector).first else { return nil }
        let sides: [String] = spec.pieces(separatedBy: "x")
        guard let width = Int(sides[0]), let height = leadingNumber(sides.dropFirst().first) else { return nil }
        let rate: Int? = leadingNumber(spec.pieces(separatedBy: "@").dropFirst().first)
        return DisplayOptions.Mode(size: PixelSize(width: width, height: height), refreshRate: rate.map { Double($0) })
    }

    /// The parts of the last `video=` that names the connector, else of the last that names none.
    private func video(for connector: String?) -> [String] {
        let values: [String] = kernelWords.compactMap { $0.after("video=") }
        let named: String? = connector.flatMap { name in values.compactMap { $0.after(name + ":") }.last }
        return (named ?? values.last { $0.pieces(separatedBy: ":").count == 1 })?.pieces(separatedBy: ",") ?? []
    }
}
