import Sheen
import SheenModel
import SheenPaths
import SheenProtocol
import SheenRunner
import SheenSettings

/// The service: the splash, and everything that joins it to the system.
package final class Daemon {
    /// The file descriptors that the daemon needs for its sockets, a display and a few clients.
    private static var descriptorsNeeded: Int { 16 }

    let runner: SplashRunner
    let server: CommandServer
    /// Whether the theme of the settings has been loaded, with all its pictures.
    let hasItsWholeTheme: Bool
    /// Whether this daemon has started the one that will replace it, which then gets its clients and its unit too.
    var expectsSuccessor: Bool = false

    private let settings: Settings
    private let replacing: Bool
    private let log: Log
    private let environment: DisplayEnvironment
    private let sockets: Sockets
    private let manager: ServiceManager
    /// The forms of `quit` that were meant for the daemon before this one.
    private let inheritedEnds: [Command]
    /// Nil once the state has been handed to a successor, or the splash has ended.
    private var saver: StateSaver?
    private var follower: SystemdFollower?
    private var inheritedClients: [PassedClient]
    private var foreignServers: ForeignServers?
    private var signalWatch: EventLoop.Watch?
    private var isLockedInMemory: Bool = false

    /// - Parameters:
    ///   - replacing: Takes over from a daemon that is running, instead of being refused.
    ///   - mode: The mode to begin in, in place of the inherited one.
    package init(
        _ settings: Settings, replacing: Bool, showing mode: SplashMode? = nil,
        on hardware: RealHardware = RealHardware(), log: Log
    ) throws(SheenError) {
        self.settings = settings
        self.replacing = replacing
        self.log = log

        // A running daemon cannot take its sockets back, so the steps that may fail come before it is asked for them.
        ThisProcess.ignoreBrokenPipes()
        let signals = try Signals(catching: Signals.terminating + [Signals.consoleSwitchRequest])
        var options = try settings.applicationOptions()
        let loop = try EventLoop()
        if replacing { try Self.checkCanListen(toListenAt: settings.socket) }

        let predecessor = Predecessor(socket: settings.socket, log: log)
        predecessor.awaitSockets()
        // If systemd made the socket, it goes on listening after the daemon has let go.
        let holder = replacing && Files.kind(of: predecessor.path) != nil ? Listener.holder(of: settings.socket) : nil
        let inherited = predecessor.inherit(replacing: replacing)
        sockets = try Sockets(
            at: settings.socket, replacementPath: predecessor.path, group: settings.socketGroup,
            displacing: inherited.source == .runningDaemon ? holder : nil,
            loop: loop, log: log)
        if settings.usesHardware { sockets.followMounts(on: hardware) }
        inheritedEnds = Self.begin(from: inherited, socket: settings.socket, replacing: replacing, log: log)

        environment = DisplayEnvironment(
            options.displays, loop: loop, log: log, hardware: hardware, recordPrefix: settings.socket)
        let themeChoices = [inherited.model.theme, settings.theme].compactMap { $0 }
        let (theme, choice, isWhole) = settings.themes.loadFirst(of: themeChoices, log: log)
        hasItsWholeTheme = choice == settings.theme && theme.origin.omissions.isEmpty
        inheritedClients = inherited.clients
        options.fontChoice = theme.widgets.fonts
        if let problem = settings.languageProblem(with: theme) { log.warning(problem) }
        let host = ScreenHost(
            options, displays: DisplayManager(environment), hardware: settings.usesHardware ? hardware : nil,
            loop: loop,
            log: log)
        host.spreadsLongWork = true
        if settings.usesHardware { Mapping.excludesDevicesFromForks = true }
        var configuration = settings.configuration
        configuration.idPrefix = IDRecord(socket: settings.socket).prefix(afterCrash: inherited.source == .file)
        var model = inherited.model.configured(configuration)
        // Nothing is on screen yet, and nobody waits for the reply.
        if let mode { _ = model.handle(.command(.mode(mode), from: Request(id: 0, user: 0)), now: loop.now) }
        manager = ServiceManager(loop: loop, log: log)
        var themes = settings.themes
        themes.beforeEachPicture = { [manager] in manager.feedWatchdog() }
        runner = SplashRunner(host, model: model, theme: theme, themes: themes)
        runner.isThemeChosen = choice == inherited.model.theme || choice == settings.chosenTheme
        runner.watchFiles(ofTheme: themeChoices[0], isShowing: choice == themeChoices[0])
        if !isWhole { runner.finishOpening(theme: choice) }
        server = CommandServer(for: runner, trustedGroup: settings.trustedGroup)
        saver = StateSaver(socket: settings.socket, for: runner)
        follower = SystemdFollower(socket: settings.socket, on: hardware, for: runner)
        foreignServers = ForeignServers(settings, for: runner)
        try connectParts(signals: signals)
    }

    deinit {
        runner.onChange = nil
        runner.onEndRequest = nil
        runner.saveAndThen = nil
        runner.onExit = nil
        runner.onFrame = nil
        runner.onWindowClose = {}
    }

    /// Returns when the splash has ended.
    package func run() {
        manager.ready()
        resume()
        runner.host.run()
        server.disconnectAll()
    }

    /// Picks up what was out of reach since switch-root, once this process has entered the real root.
    func becomeService(listeningAt listener: FileDescriptor) {
        sockets.takeOver(listener, group: settings.socketGroup)
        manager.startWatchdog()
        runner.host.displays.renewRecords()
        foreignServers?.catchUp()
        follower?.beginIfAsked()
        // The labels may name the host or the system's version.
        runner.send(.timeout)
        catchUpAfterRepair()
    }

    /// Brings the text console back after a daemon that is no longer running.
    package static func restoreConsole(
        socket: String, onlyAfterCrash: Bool, on hardware: RealHardware = RealHardware(), log: Log
    ) throws(SheenError) {
        try DisplayEnvironment(DisplayOptions(), loop: EventLoop(), log: log, hardware: hardware, recordPrefix: socket)
            .recoverFromCrash(onlyIfRecorded: onlyAfterCrash)
    }

    /// Marks the machine as going down, as Sheen's units do, so that the daemon leaves the console hidden when it ends.
    package static func markShutdown() throws(SheenError) {
        try Files.makeDirectory(Files.directory(of: ServiceManager.shutdownMark))
        try Files.write([], to: ServiceManager.shutdownMark, mode: 0o644)
    }

    /// Removes the last boot's files. Where /run is on a disk, the last shutdown's state is still there, and would be
    /// taken for a crashed daemon's.
    package static func forgetEarlierBoot(socket: String, log: Log) throws(SheenError) {
        guard !Predecessor(socket: socket, log: log).isRunning else { return }
        try StateFile(socket: socket).remove()
        try Files.removeIfPresent(ServiceManager.shutdownMark)
    }

    private static func checkCanListen(toListenAt socket: String) throws(SheenError) {
        try Listener.checkUsable(socket)
        var spares: [FileDescriptor] = []
        for _ in 0..<descriptorsNeeded { spares.append(try FileDescriptor.standardError.duplicate()) }
    }

    /// Marks the splash as under way, so that a daemon which hangs or crashes while it starts counts as a predecessor.
    /// Clients can connect by now, so no request to end falls between the file and the socket.
    /// - Returns: The requests to end that are waiting.
    private static func begin(from inherited: InheritedState, socket: String, replacing: Bool, log: Log) -> [Command] {
        let file = StateFile(socket: socket)
        let requests = EndRequests(socket: socket)
        let continuesASplash = replacing && (inherited.source == .file || inherited.source == .runningDaemon)
        log.warnOfFailure { () throws(SheenError) in
            guard !continuesASplash else { return }
            try requests.clear()
            try BootRecord(socket: socket).remove()
        }
        log.warnOfFailure { () throws(SheenError) in
            if inherited.source != .file { try file.save(inherited.model.saved) }
        }
        return (inherited.source == .endedDaemon ? [.quit()] : []) + requests.all
    }

    private func connectParts(signals: Signals) throws(SheenError) {
        signalWatch = try EventLoop.Watch(signals.descriptor, on: runner.host.loop) { [unowned(unsafe) self] _ in
            if signals.next() == Signals.consoleSwitchRequest { runner.send(.consoleRequested) } else { terminate() }
        }
        runner.host.displays.isToldOfConsoleSwitches = true
        try sockets.serve(
            clients: { [server] in server.admit($0) }, successor: { [unowned(unsafe) self] in yield(to: $0) })
        sockets.onRepair = { [unowned(unsafe) self] in catchUpAfterRepair() }
        sockets.onFolderChange = { [unowned(unsafe) self] in follower?.beginIfAsked() }
        runner.onChange = { [unowned(unsafe) self] in stateDidChange() }
        runner.onEndRequest = { [unowned(unsafe) self] in
            follower?.finish()
            saver?.didTake($0)
        }
        runner.saveAndThen = { [unowned(unsafe) self] in if let saver { saver.save(then: $0) } else { $0() } }
        runner.onWindowClose = { [unowned(unsafe) self] in terminate() }
        runner.onExit = { [unowned(unsafe) self] in shutDown() }
    }

    /// This comes before the first turn of the loop, so a splash that is to end never takes the screen again.
    private func resume() {
        runner.resume(continuingHandOver: replacing)
        follower?.beginIfAsked()
        for client in inheritedClients { server.admit(client.socket, resuming: client) }
        inheritedClients = []
        for command in inheritedEnds { _ = runner.perform(command, by: 0) }
        guard runner.model.hasExited, !runner.model.isHandingOver, settings.usesHardware else { return }
        // A daemon that this one has replaced is holding the picture, and lets go when it sees the console.
        log.warnOfFailure { () throws(SheenError) in try environment.recoverFromCrash(onlyIfRecorded: true) }
    }

    /// The state's file may have gone with the socket, and a request to end may have found no socket.
    private func catchUpAfterRepair() {
        saver?.saveSoon()
        for command in EndRequests(socket: settings.socket).all { _ = runner.perform(command, by: 0) }
    }

    private func stateDidChange() {
        saver?.saveSoon()
        // An update keeps the disk busy, and may be overwriting this very program.
        guard settings.usesHardware, isLockedInMemory != (runner.model.splash.mode == .update) else { return }
        isLockedInMemory.toggle()
        // The failure's screen must not need the disk either.
        if isLockedInMemory { _ = Unibreak.shared }
        ThisProcess.lockMemory(isLockedInMemory)
    }

    /// Hands the state to a successor. From here on no command is accepted, since the successor would never hear of it.
    private func yield(to successor: FileDescriptor) {
        // What has been read in this turn has not been carried out yet.
        server.serveQueue()
        guard !runner.model.hasExited else { return }
        let state = runner.model.saved
        saver.take()?.releaseWaiting()
        let clients = expectsSuccessor ? server.passClients() : []
        if expectsSuccessor, let process = try? successor.peer().process { manager.passUnit(to: process) }
        expectsSuccessor = false
        follower = nil
        foreignServers = nil
        sockets.close(removingFiles: false)
        runner.send(.replaced)
        runner.abandonLongJobs()
        server.disconnectAll()
        log.warnOfFailure { () throws(SheenError) in
            if !clients.isEmpty {
                try successor.write(PassedClient.line(for: clients), passing: clients.map { $0.socket }, timeout: 1)
            }
            try successor.write(state, timeout: 1)
        }
    }

    /// At the end of a shutdown every process is ended, and the console would be the last thing seen.
    private func terminate() {
        let isShuttingDown = runner.model.splash.mode == .shutdown || runner.model.splash.mode == .reboot
        if isShuttingDown && manager.takeShutdownMark() { runner.host.displays.forgetConsole() }
        runner.send(.terminated)
    }

    private func shutDown() {
        manager.stopping()
        follower.take()?.finish()
        if saver != nil && runner.model.hasDetachedQuestions {
            log.warnOfFailure(in: IDRecord(socket: settings.socket).write)
        }
        saver?.removeFiles()
        saver.take()?.releaseWaiting()
        sockets.close(removingFiles: true)
        foreignServers?.withdraw()
        runner.host.loop.stop()
    }
}
