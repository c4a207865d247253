import SheenBase
import SheenPaths
import SheenSystem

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
        words = KernelCommandLine(line).words
        let value = SettingsSources.arguments(onKernelCommandLine: line).last { $0.key == "init" }?.value
        chosenInit = value?.isEmpty == false ? value : nil
    }

    /// The programs to try as the real init. The kernel's usual inits follow `sheen.init=`, so that a mistake in it
    /// still boots.
    /// - Parameter program: The path by which Sheen was started. As `rdinit=`, it stands in for an initramfs's /init.
    package func inits(after program: String) -> [String] {
        let ofInitramfs = words.contains("rdinit=" + program) ? ["/init"] : []
        return (chosenInit.map { [$0] } ?? []) + ofInitramfs + Self.usualInits
    }

    package var isSplashOff: Bool { words.contains("nosplash") || words.contains("sheen.enable=0") }

    /// Why this boot is to have no splash, or nil if it is to have one.
    package func reasonForNoSplash(through program: String? = nil) -> String? {
        if isSplashOff { return "the kernel command line turns the splash off" }
        return leadsToShell(through: program) ? "there is no splash, as this boot leads to a shell" : nil
    }

    /// Whether the boot ends at a shell on the console, which the splash would hide.
    /// - Parameter program: The real init, if it has yet to start.
    package func leadsToShell(through program: String? = nil) -> Bool {
        words.contains(where: Self.singleUserWords.contains)
            || program.map { Self.shells.contains(Files.name(of: $0)) } == true
    }
}
