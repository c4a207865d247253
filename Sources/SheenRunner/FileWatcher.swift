import SheenSystem

/// Calls back when any of the files has changed since the watcher was made. It costs nothing until it is started.
package final class FileWatcher {
    package typealias Entry = (path: String, stamp: FileStamp)

    /// The debounce delay. An editor saves in several steps, and a copy brings many files.
    private static var quietSeconds: Double { 0.1 }
    /// The limit on debouncing, since a folder such as /tmp may never be quiet.
    private static var longestDelay: Double { 1 }

    private let paths: [String]
    private let loop: EventLoop
    private let onChange: () -> Void
    private var stamps: [FileStamp]
    private var monitor: DirectoryMonitor?
    /// When the files are compared at the latest.
    private var deadline: Double = .infinity
    private lazy var timer: EventLoop.Timer = EventLoop.Timer(on: loop) { [unowned(unsafe) self] in compare() }

    /// - Parameter earlier: Another watcher's ``entries``. If they have the same paths, their stamps are the baseline.
    package init(_ paths: [String], since earlier: [Entry] = [], loop: EventLoop, onChange: @escaping () -> Void) {
        self.paths = paths
        self.loop = loop
        self.onChange = onChange
        stamps = earlier.map { $0.path } == paths ? earlier.map { $0.stamp } : paths.map { FileStamp(of: $0) }
    }

    var entries: [Entry] { zip(paths, stamps).map { ($0, $1) } }

    package func start() {
        guard monitor == nil, !paths.isEmpty else { return }
        // Where the kernel has no watch to spare, the files are read again with the next start.
        monitor = try? DirectoryMonitor(loop: loop) { [unowned(unsafe) self] in compareSoon() }
        compareSoon()
    }

    private func compareSoon() {
        deadline = min(deadline, loop.now + Self.longestDelay)
        timer.deadline = min(deadline, loop.now + Self.quietSeconds)
    }

    /// Any folder on the way to a file may be missing, or be replaced by another, so all are watched, anew each time.
    private func watchFolders() {
        var seen: [String] = []
        for path in paths {
            var folder = Files.absolute(path)
            while !seen.contains(folder) {
                // Most of the paths are no folder, and there may be thousands.
                if (try? monitor?.add(folder, noticingNewNames: true)) != nil || folder == "/" { seen.append(folder) }
                folder = Files.directory(of: folder)
            }
        }
    }

    private func compare() {
        deadline = .infinity
        watchFolders()
        let present = paths.map { FileStamp(of: $0) }
        guard present != stamps else { return }
        stamps = present
        // The owner may release this watcher in the callback.
        withExtendedLifetime(self) { onChange() }
    }
}
