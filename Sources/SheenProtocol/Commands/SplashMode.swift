/// Which screen the splash is.
public enum SplashMode: String, CaseIterable, Sendable {
    /// The machine is starting.
    case boot
    /// Something is being installed, and the machine must stay on.
    case update
    /// The machine is switching off.
    case shutdown
    /// The machine is about to start again.
    case reboot
}
