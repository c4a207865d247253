import SheenBase
import SheenProtocol
import SheenSystem

/// Translates the process ids in a client's commands, which are those of its own PID namespace, into the daemon's.
struct PIDTranslator {
    private enum Location {
        case found(Int32)
        case absent
        /// The process is in a namespace that the daemon cannot see into, or cannot be told from another container's
        /// process.
        case outOfSight
    }

    /// Each step's process id in its client's namespace (`name`) and in the daemon's (`id`), since a process that has
    /// ended cannot be looked up.
    private var steps: [(name: Int32, id: Int32)] = []

    /// - Parameter running: The steps that are under way.
    mutating func translate(_ command: Command, from client: Int32, running: [Int32]) throws(Refusal) -> Command {
        switch command {
        case .mode(let mode, let name?): return .mode(mode, watching: try Self.find(name, for: client))
        case .watch(let name):
            guard let id = try Self.find(name, for: client) else { return .watch(Command.unseenProcess) }
            steps = steps.filter { running.contains($0.id) && $0.id != id } + [(name, id)]
            return .watch(id)
        case .job(let job, let name?): return .job(name: job, caller: try? Self.find(name, for: client))
        case .unwatch(let name, let isLast):
            if case .found(let id) = Self.locate(name, for: client), running.contains(id) {
                return .unwatch(id, isLast: isLast)
            }
            let named: [Int32] = steps.filter { $0.name == name && running.contains($0.id) }.map { $0.id }
            let id = named.first { !ProcessStatus.isRunning($0) } ?? named.last ?? Command.unseenProcess
            return .unwatch(id, isLast: isLast)
        default: return command
        }
    }

    private static func find(_ name: Int32, for client: Int32) throws(Refusal) -> Int32? {
        switch locate(name, for: client) {
        case .found(let id): return id
        case .outOfSight: return nil
        case .absent: throw Refusal(.unavailable, SheenError("cannot watch process \(name)", .noProcess).description)
        }
    }

    private static func locate(_ name: Int32, for client: Int32) -> Location {
        // The kernel gives 0 for a client that is outside the daemon's namespace.
        guard client > 0 else { return .outOfSight }
        guard ProcessStatus.isAvailable else { return .found(name) }
        guard let status = ProcessStatus(of: client) else {
            // The client has written and exited, so its namespace is unknown.
            return ThisProcess.canSee(process: name) ? .found(name) : .outOfSight
        }
        return status.ids.count == 1 ? .found(name) : locate(name, inContainerOf: status)
    }

    private static func locate(_ name: Int32, inContainerOf client: ProcessStatus) -> Location {
        func hasName(_ process: ProcessStatus) -> Bool { process.ids.dropFirst(client.ids.count - 1).first == name }
        let lineage: [ProcessStatus] = client.lineage
        if let ancestor = lineage.first(where: hasName) { return .found(ancestor.id) }

        // Each container may have a process with that id. The unit's sandbox hides namespaces, but not the process
        // tree.
        let namespace: FileDescriptor.Identity? = client.namespace
        let candidates: [(id: Int32, distance: Int)] = ProcessStatus.all.filter(hasName).compactMap { process in
            if let namespace, process.ids.count == client.ids.count, let other = process.namespace {
                return other == namespace ? (process.id, -1) : nil
            }
            let ancestors: [Int32] = process.lineage.map { $0.id }
            return lineage.firstIndex { ancestors.contains($0.id) }.map { (process.id, $0) }
        }
        guard let nearest = candidates.min(by: { $0.distance < $1.distance }) else { return .absent }
        return candidates.count { $0.distance == nearest.distance } == 1 ? .found(nearest.id) : .outOfSight
    }
}
