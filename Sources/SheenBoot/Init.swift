import SheenBase
import SheenProtocol
import SheenSettings
import SheenSystem
import SheenValues

/// The program as `init=/usr/bin/sheen`: it starts the splash, and becomes the real init.
///
/// If this process ended, the kernel would panic. So it reads no file of the user's, and leaves the splash to forked
/// copies of itself.
package struct Init {
    /// The seconds to wait for the splash to start and draw its first frame.
    private static var timeout: Double { 2 }
    /// Long enough to find that the daemon hangs, and to kill it.
    private static var endTimeout: Double { 8 }
    /// How long the splash shows that no init was found, before the kernel panics.
    private static var failureSeconds: Double { 5 }

    private let detacher: Detacher = Detacher()
    private let hardware: RealHardware = RealHardware()
    /// File systems that are mounted only until init starts. Init expects to mount them itself, and a script that does
    /// so may stop if it cannot.
    private var borrowed: [VirtualFileSystem] = []
    private var isSplashUp: Bool = false
    private var log: Log = .standardError

    package init() {}

    package mutating func run() -> Never {
        borrow(.processes)
        borrow(.system)
        borrow(.devices)
        hardware.openDirectories()
        log = .kernel(on: hardware)

        let options = BootOptions(kernelCommandLine: hardware.text(of: "/proc/cmdline") ?? "")
        let program = String(utf8: ThisProcess.rawArguments[0])
        let ourselves = ["/proc/self/exe", program].compactMap(Files.identity)
        let inits = options.inits(after: program).filter { Files.identity(of: $0).map(ourselves.contains) != true }
        if let reason = options.reasonForNoSplash(through: inits.first(where: Files.isProgram)) {
            log.info(reason)
        } else {
            startSplash()
        }
        for fileSystem in borrowed { log.warnOfFailure(in: fileSystem.detach) }

        for path in inits {
            // The last resort is a shell, after an init that looked sound has failed to start.
            if Files.isProgram(path) && options.leadsToShell(through: path) { endSplash() }
            let error = ThisProcess.execute(path, arguments: Array(ThisProcess.rawArguments.dropFirst()))
            // Most systems have only one of the usual inits.
            if error.code != .notFound || path == options.chosenInit { log.error(error.description) }
        }
        giveUp(after: inits)
    }

    private mutating func borrow(_ fileSystem: VirtualFileSystem) {
        do { if try fileSystem.mountIfMissing() { borrowed.append(fileSystem) } } catch {
            log.warning(error.description)
        }
    }

    private mutating func startSplash() {
        // /run stays mounted, since the socket is there.
        do { _ = try VirtualFileSystem.runtime.mountIfMissing() } catch { log.warning(error.description) }
        isSplashUp = true
        withDaemon { daemon in
            daemon.start()
            daemon.send([.sync, .startOfBoot], waitingUpTo: Self.timeout)
        }
    }

    private mutating func endSplash() {
        guard isSplashUp else { return }
        isSplashUp = false
        withDaemon(waitingUpTo: Self.endTimeout) { Quit.makeWayForConsole(socket: $0.settings.socket, log: $0.log) }
    }

    /// Ends as the kernel would have, with a panic. A boot loader that falls back on an older system counts on that.
    private mutating func giveUp(after inits: [String]) -> Never {
        let problem = "No working init was found. Tried: " + inits.joined(separator: ", ")
        log.error(problem)
        if isSplashUp {
            withDaemon { $0.send([.fail(problem.printableLine)], waitingUpTo: Self.timeout) }
            ThisProcess.sleep(seconds: Self.failureSeconds)
            endSplash()
        }
        ThisProcess.exit(127)
    }

    private func withDaemon(waitingUpTo seconds: Double = Self.timeout, _ work: (SupervisedDaemon) -> Void) {
        log.warnOfFailure { () throws(SheenError) in
            try detacher.run(waitingUpTo: seconds) { _ in
                // Only a flag can be refused, and there is none.
                guard let settings = try? Settings(flags: [], config: nil, on: hardware, log: log) else { return }
                work(SupervisedDaemon(settings: settings, hardware: hardware, detacher: detacher, log: log))
            }
        }
    }
}
