import SheenBase
import SheenSystem

/// `sheen follow systemd`.
package enum SystemdBoot {
    /// Moves the bar until the boot has ended.
    package static func follow(socket: String) throws(SheenError) {
        var library: DynamicLibrary?
        do { library = try DynamicLibrary(SystemdJobs.libraryName) } catch {
            Log.standardError.info("the bar goes by the clock, and not by systemd's jobs: \(error.description)")
        }
        let jobs: SystemdJobs? = if let library { try SystemdJobs(library) } else { nil }
        var follower = BootFollower(of: jobs, socket: socket, log: .standardError)
        follower.run()
    }
}
