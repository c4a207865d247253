import SheenBase
import SheenSystem

/// Where the daemon's socket is.
package enum SocketPath {
    package static var standard: String { "/run/sheen/sheen.sock" }

    package static var fromEnvironment: String? { ThisProcess.environment("SHEEN_SOCKET") }

    /// The path for a client that has not been given one: `$SHEEN_SOCKET`, else this machine's setting.
    package static var forClients: String { fromEnvironment ?? configured }

    /// The `socket` setting, else the standard path.
    package static var configured: String {
        // The daemon reports what is wrong with a file. A client goes on without it.
        let entries = SettingsSources.files.flatMap { (try? INIFile(path: $0))?.entries ?? [] }
        let inFiles = entries.last { $0.key == "socket" && $0.isInSettingsSection }
        let commandLine = (try? Files.read("/proc/cmdline", limit: 65_536)).map { String(utf8: $0).trimmed }
        let fromKernel = SettingsSources.arguments(onKernelCommandLine: commandLine ?? "").last { $0.key == "socket" }
        let path = fromKernel?.value ?? inFiles?.value ?? ""
        return path.isEmpty ? standard : path
    }
}
