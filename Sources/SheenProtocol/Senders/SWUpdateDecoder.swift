import SheenBase

/// Reads the records on SWUpdate's progress socket, and makes one bar of its download and all of its steps.
package struct SWUpdateDecoder: CommandDecoder {
    private struct Layout {
        let size: Int
        /// The offset of the count of steps. The step, its percentage and the image's name follow.
        let steps: Int

        /// The offset of the field that says where the update comes from.
        var source: Int { steps + 332 }
        /// The offset of the length of the record's text, which follows it.
        var info: Int { steps + 336 }

        /// The layout of SWUpdate up to version 2020.04.
        static var first: Layout { Layout(size: 2400, steps: 12) }
        static var padded: Layout { Layout(size: 2416, steps: 24) }
        /// The layout from SWUpdate 2025.12, and on i386. Its records have the same version numbers as ``padded``.
        static var packed: Layout { Layout(size: 2408, steps: 20) }
    }

    /// How far the update that is under way has come, in percent.
    private struct Update {
        var download: Double?
        var steps: Double = 0
        var highest: Double = 0
    }

    private enum Status: UInt32 {
        case idle, start, run, success, failure, download, done, subprocess, progress
    }

    private enum Result {
        case installed, failed, cancelled
        /// An update from hawkBit has failed, but may have been cancelled: a cancellation cuts the download short, and
        /// is passed on only after the failure.
        case failedRollOut
    }

    private let process: Int32
    private var bytes: [UInt8] = []
    private var layout: Layout?
    private var hasReadFirst: Bool = false
    /// The progress of the current update. Nil between updates.
    private var update: Update?
    /// The percentage in the last report of a download.
    private var lastDownload: Double = 0
    /// Nil until an update has ended.
    private var lastResult: Result?

    /// - Parameter process: The process whose end, in mid-update, is a failure.
    package init(watching process: Int32) { self.process = process }

    package var isUpdating: Bool { update != nil }

    package mutating func decode(_ more: [UInt8]) -> [Command] {
        bytes += more
        var commands: [Command] = []
        if !hasReadFirst {
            if bytes.dropFirst(4).starts(with: "ACK\0".utf8) { bytes.removeFirst(8) }
            guard bytes.count >= Layout.first.size else { return [] }
            // Only the second record shows the layout, but the status is in the same place in all.
            hasReadFirst = true
            commands = interpret(steps: nil)
        }
        if layout == nil, bytes.count >= Layout.padded.size {
            let found: Layout = [Layout.first, .packed].first { startsRecord(at: $0.size) } ?? .padded
            layout = found
            bytes.removeFirst(found.size)
        }
        while let layout, bytes.count >= layout.size {
            commands += interpret(steps: layout.steps)
            bytes.removeFirst(layout.size)
        }
        return commands
    }

    /// Call this when SWUpdate has gone. An update that is under way has then failed.
    package mutating func finish() -> [Command] { isUpdating ? end(.failed) : [] }

    /// Whether a second record starts at `offset`. In a longer record, the offsets tried hold the unused end of its
    /// text, which is zeros.
    private func startsRecord(at offset: Int) -> Bool {
        word(at: offset) == word(at: 0) && (1...8).contains(word(at: offset + 4))
    }

    private mutating func interpret(steps offset: Int?) -> [Command] {
        let status: Status? = Status(rawValue: word(at: 4))
        switch status {
        case .success: return end(.installed)
        // If an update is under way, its own result is still to come.
        case .failure where isCancellation: return !isUpdating && lastResult == .failedRollOut ? end(.cancelled) : []
        case .failure: return end(mayBeRollOut ? .failedRollOut : .failed)
        case .download:
            // Another process sends download records, so the last ones can follow the result. A new download starts
            // lower.
            let isLate: Bool = !isUpdating && lastResult != nil && Double(word(at: 8)) >= lastDownload
            lastDownload = Double(word(at: 8))
            if isLate { return [] }
        case .start, .progress: break
        // SWUpdate also sends `run` with a last piece of information after the result, which must not start an update.
        case .run where isUpdating: break
        default: return []
        }
        var commands: [Command] = isUpdating ? [] : [.watch(process)]
        var current = update ?? Update()
        if status == .download {
            current.download = lastDownload
        } else if let offset, word(at: offset) > 0, word(at: offset + 4) > 0 {
            current.steps =
                ((Double(word(at: offset + 4)) - 1) * 100 + Double(word(at: offset + 8))) / Double(word(at: offset))
            let image = String(utf8: bytes[(offset + 12)...].prefix(256).prefix { $0 != 0 })
            commands.append(.message(image.printable.withoutCredentials))
        }
        // Steps can be added, and run while the download does.
        let overall: Double = current.download.map { ($0 + current.steps) / 2 } ?? current.steps
        if overall > current.highest {
            current.highest = overall
            commands.append(.percent(overall))
        }
        update = current
        return commands
    }

    /// Whether the update may come from hawkBit. The source is 2 for its client, and 0 until an update's description is
    /// read.
    private var mayBeRollOut: Bool { layout.map { [0, 2].contains(word(at: $0.source)) } ?? true }

    /// Whether this record passes on that a roll-out was cancelled, which SWUpdate sends as a failure.
    private var isCancellation: Bool {
        (layout.map { [$0] } ?? [.first, .padded, .packed]).contains { layout in
            // The text stays in later records, with a length of 0.
            let text: ArraySlice<UInt8> = bytes[(layout.info + 4)...].prefix(Int(min(word(at: layout.info), 128)))
            return text.first == UInt8(ascii: "{") && String(utf8: text).includes("\"stopId\"")
        }
    }

    private mutating func end(_ result: Result) -> [Command] {
        let beginning: [Command] = isUpdating ? [] : [.watch(process)]
        let shown: [Command] =
            switch result {
            case .installed: [.progress(100)]
            case .failed, .failedRollOut: [.fail("")]
            case .cancelled: [.notice("The update was cancelled.")]
            }
        update = nil
        lastResult = result
        return beginning + shown + [.unwatch(process, isLast: result == .installed)]
    }

    private func word(at offset: Int) -> UInt32 {
        bytes[offset..<offset + 4].reversed().reduce(0) { $0 << 8 | UInt32($1) }
    }
}
