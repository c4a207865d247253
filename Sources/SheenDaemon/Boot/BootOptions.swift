import Sheen
import SheenClient

/// What the kernel's command line asks of a boot that has no systemd to read it.
package struct BootOptions {
    /// Where the kernel looks for an init, in its order.
    private static var usualInits: [String] { ["/sbin/init", "/etc/init", "/bin/init", "/bin/sh"] }
    private static var shells: [String] { ["sh", "ash", "bash", "dash"] }
    /// With any of these, an init goes straight to a shell.
    private static var singleUserWords: [String] { ["single", "-s", "s", "S", "1", "-b", "emergency"] }

    private let words: [String]
    /// From `sheen.init=`.
    package let chosenInit: String?

    package init(kernelCommandLine line: String) {
        words = line.pieces(separatedBy: " ")
        let value = SettingsSources.arguments(onKernelCommandLine: line).last { $0.key == "init" }?.value
        chosenInit = value?.isEmpty == false ? value : nil
    }

    /// The programs to try as the real init. The kernel's own follow `sheen.init=`, so that a mistake in it still boots.
    package var inits: [String] { (chosenInit.map { [$0] } ?? []) + Self.usualInits }

    package var isSplashOff: Bool { words.contains("nosplash") || words.contains("sheen.enable=0") }

    /// Whether the boot ends at a shell on the console, which the splash would hide.
    /// - Parameter program: The real init, if it has yet to start.
    package func leadsToShell(through program: String? = nil) -> Bool {
        words.contains(where: Self.singleUserWords.contains)
            || program.map { Self.shells.contains(Files.name(of: $0)) } == true
    }
}
