/// Which screen the splash is.
public enum SplashMode: String, CaseIterable, Sendable {
    case boot, update, shutdown, reboot
}
