import Sheen

/// Says when any of some files has changed since it was made. It costs nothing until it is started.
package final class FileWatcher {
    package typealias Entry = (path: String, stamp: FileStamp)

    /// An editor saves in several steps, and a copy brings many files.
    private static var quietSeconds: Double { 0.1 }

    private let paths: [String]
    private let loop: EventLoop
    private let onChange: () -> Void
    private var stamps: [FileStamp]
    private var monitors: [DirectoryMonitor] = []
    private lazy var timer: EventLoop.Timer = EventLoop.Timer(on: loop) { [unowned(unsafe) self] in compare() }

    /// - Parameter earlier: Another watcher's ``entries``. If it had the same paths, changes count from then on.
    package init(_ paths: [String], since earlier: [Entry] = [], loop: EventLoop, onChange: @escaping () -> Void) {
        self.paths = paths
        self.loop = loop
        self.onChange = onChange
        stamps = earlier.map { $0.path } == paths ? earlier.map { $0.stamp } : paths.map { FileStamp(of: $0) }
    }

    var entries: [Entry] { zip(paths, stamps).map { ($0, $1) } }

    package func start() {
        guard monitors.isEmpty, !paths.isEmpty else { return }
        var folders: [String] = []
        for path in paths {
            for folder in [path, Files.directory(of: path)] where !folders.contains(folder) && Files.isDirectory(folder)
            {
                folders.append(folder)
            }
        }
        // Where the kernel has no watch to spare, the files are read again with the next start.
        monitors = folders.compactMap { folder in
            try? DirectoryMonitor(folder, loop: loop) { [unowned(unsafe) self] in timer.fire(after: Self.quietSeconds) }
        }
        timer.fire(after: Self.quietSeconds)
    }

    private func compare() {
        let present = paths.map { FileStamp(of: $0) }
        guard present != stamps else { return }
        stamps = present
        // The owner may let go of this watcher.
        withExtendedLifetime(self) { onChange() }
    }
}
