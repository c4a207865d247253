import SheenClient
import SheenCommandLine
import SheenDaemon
import SheenSettings

/// The program under the names `plymouthd` and `psplash`: the daemon, with those programs' flags.
///
/// Sheen's own settings can be given too. Any other word is warned of, since it must not cost a boot its splash.
package enum DaemonStandIn {
    private static var log: Log { .standardErrorWithoutWaiting }

    package static func plymouthd(_ words: [String]) throws(Exit) {
        let ignored: [String] = [
            "attach-to-session", "debug", "debug-file=", "kernel-command-line=", "tty=", "no-boot-log",
            "ignore-serial-consoles", "graphical-boot",
        ]
        let (options, flags) = read(words, as: ["no-daemon", "mode=", "pid-file="] + ignored)
        if options.has("help") {
            return try StandardOutput.write(
                "Usage: plymouthd [--mode=MODE] [--pid-file=PATH] [--no-daemon] [--SETTING VALUE]…")
        }
        let name: String? = options["mode"]
        let mode: SplashMode = PlymouthRequest.modes.first { $0.name == name }?.mode ?? .boot
        let settings: Settings = try settings([("plymouth", "yes")] + flags)
        if join(daemonAt: settings.socket, showing: mode) { return }
        let pidFile: String? = options["pid-file"].map { Files.absolute($0) }
        func serve(releasing hold: Detacher.Hold?) throws(Exit) {
            let daemon = try Exit.failing { () throws(SheenError) in
                try Daemon(settings, replacing: false, showing: mode == .boot ? nil : mode, log: log)
            }
            log.warnOfFailure { () throws(SheenError) in if let pidFile { try Files.writePID(to: pidFile) } }
            if hold != nil && settings.socket.hasPrefix("/") { ThisProcess.leaveDirectory() }
            hold?.release()
            daemon.run()
            // The daemon has removed the file already if it is Plymouth's usual one.
            log.warnOfFailure { () throws(SheenError) in if let pidFile { try Files.removeIfPresent(pidFile) } }
        }
        guard !options.has("no-daemon") else { return try serve(releasing: nil) }
        let status = try Exit.failing { () throws(SheenError) in
            try Detacher().runUntilReady { hold in
                do throws(Exit) { try serve(releasing: hold) } catch { error.endProcess() }
            }
        }
        ThisProcess.exit(status)
    }

    package static func psplash(_ words: [String]) throws(Exit) {
        let longNames: [(short: String, long: String)] = [
            ("-n", "--no-console-switch"), ("-a", "--angle"), ("-f", "--dev"), ("-d", "--dev"), ("--fbdev", "--dev"),
        ]
        let (options, given) = read(
            words.map { word in longNames.first { $0.short == word }?.long ?? word },
            as: ["no-console-switch", "angle=", "dev=", "drm"])
        if options.has("help") {
            return try StandardOutput.write("Usage: psplash [-n] [--angle DEG] [--fbdev N] [--drm] [--SETTING VALUE]…")
        }
        var flags: Flags = [("fifo", PsplashWrite.fifoPath)]
        // psplash turns counter-clockwise, and takes any other angle for none.
        if let angle = options["angle"].flatMap({ Int($0.trimmed) }), [90, 180, 270].contains(angle) {
            flags.append(("rotate", String(360 - angle)))
        }
        if let number = options["dev"].flatMap({ UInt8($0.trimmed) }) {
            flags.append(("display", (options.has("drm") ? "drm:/dev/dri/card" : "fbdev:/dev/fb") + String(number)))
        }
        let settings: Settings = try settings(flags + given)
        do { try Daemon(settings, replacing: false, log: log).run() } catch { throw .failure(error) }
    }

    private typealias Flags = [(name: String, value: String)]

    /// Gives the program's own options, and Sheen's settings among them.
    private static func read(_ words: [String], as own: [String]) -> (PlymouthOptions, Flags) {
        let keys: [Setting] = Setting.all.filter {
            !own.contains($0.name + "=")
        }
        let names: [String] = own + ["help"] + keys.map { $0.name + ($0.value.isEmpty ? "" : "=") }
        var rest: ArraySlice<String> = words[...]
        var options = PlymouthOptions(taking: &rest, named: names)
        while let unknown = rest.popFirst() {
            log.warning("there is no option \(unknown.excerpt); going on without it")
            options.take(&rest, named: names)
        }
        return (
            options, keys.compactMap { key in options[key.name].map { (key.name, key.value.isEmpty ? "yes" : $0) } }
        )
    }

    private static func settings(_ flags: Flags) throws(Exit) -> Settings {
        try Exit.misusing { () throws(Refusal) in
            try Settings(flags: flags, config: nil, on: RealHardware(), log: log)
        }
    }

    /// Uses a daemon that is already running, which is no error to Plymouth, and returns whether there is one. The boot
    /// mode never replaces what that daemon shows.
    private static func join(daemonAt socket: String, showing mode: SplashMode) -> Bool {
        do {
            let daemon = try DaemonConnection(to: socket)
            let shown: String? = try daemon.perform(.status)?["mode"].string
            if mode != .boot && shown != mode.rawValue { try daemon.perform(.mode(mode)) }
            if PlymouthClient() == nil {
                log.warning("the running daemon does not serve Plymouth's socket; set plymouth = yes")
            }
            return true
        } catch {
            return false
        }
    }
}
