import SheenBase

/// A value of a plane's property `rotation`: a half turn or none, and reflections.
///
/// The kernel's console uses it for a panel that is upside down, and a program that never names the property inherits
/// that. So Sheen leaves it as it is, and allows for it in what it draws.
struct PlaneRotation: Equatable {
    private static var noTurn: UInt32 { 1 << 0 }
    private static var halfTurn: UInt32 { 1 << 2 }
    /// The position of the two reflection bits, which are in the same order as those of ``DisplayOptions/Flip``.
    private static var reflectionShift: UInt32 { 4 }

    private let isUpsideDown: Bool
    let reflection: DisplayOptions.Flip

    static var upright: PlaneRotation { PlaneRotation(isUpsideDown: false, reflection: []) }

    private init(isUpsideDown: Bool, reflection: DisplayOptions.Flip) {
        self.isUpsideDown = isUpsideDown
        self.reflection = reflection
    }

    /// Nil for a quarter turn, which most cards can do only with tiled buffers.
    init?(_ value: UInt64) {
        let bits = UInt32(truncatingIfNeeded: value)
        guard bits & 0xF == Self.noTurn || bits & 0xF == Self.halfTurn else { return nil }
        self.init(
            isUpsideDown: bits & Self.halfTurn != 0,
            reflection: DisplayOptions.Flip(rawValue: UInt8(truncatingIfNeeded: bits >> Self.reflectionShift)))
    }

    /// The value that the kernel's console sets on a route. It does a quarter turn in software, with no reflection.
    init(ofConsoleOn route: Route, _ commandLine: KernelCommandLine) {
        let rotation = route.mounting.adding(commandLine.rotation(of: route.connector.name) ?? .upright)
        if route.plane?.properties["rotation"] == nil || rotation.isSideways {
            self = .upright
        } else {
            self.init(isUpsideDown: rotation == .upsideDown, reflection: commandLine.flip(of: route.connector.name))
        }
    }

    var value: UInt32 {
        (isUpsideDown ? Self.halfTurn : Self.noTurn) | UInt32(reflection.rawValue) << Self.reflectionShift
    }

    /// The half turn and the reflections combined into one flip.
    var flip: DisplayOptions.Flip { reflection.symmetricDifference(isUpsideDown ? .both : []) }
}
