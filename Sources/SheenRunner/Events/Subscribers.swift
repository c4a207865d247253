import SheenModel

/// All who listen to `events`.
final class Subscribers {
    private var streams: [EventStream] = []
    private var latest: Snapshot?
    /// The prompt for which a touch has already been reported.
    private var touchedPrompt: Overlay.Serial?

    func add(_ stream: EventStream) { streams.append(stream) }

    func remove(_ stream: EventStream) { streams.removeAll { $0 === stream } }

    func note(_ answer: Answer) {
        for stream in streams { stream.note(answer) }
    }

    /// Only the first touch on a prompt is reported, since the number of touches would give a secret's length away.
    func noteTouch(during question: Overlay?) {
        if let question, question.isPrompt {
            guard touchedPrompt != question.serial else { return }
            touchedPrompt = question.serial
        }
        for stream in streams { stream.noteTouch() }
    }

    func catchUp(with runner: SplashRunner) {
        for stream in streams { stream.isBehind = !stream.hasRoom() }
        guard streams.contains(where: { !$0.isBehind }) else { return }
        let present = snapshot(of: runner)
        for stream in streams where !stream.isBehind { stream.catchUp(with: present) }
    }

    /// Returns the same object for as long as nothing has changed, so that a stream can compare by identity.
    func snapshot(of runner: SplashRunner) -> Snapshot {
        let state = Snapshot.State(of: runner)
        if let latest, latest.state == state { return latest }
        let new = Snapshot(state, serial: (latest?.serial ?? 0) + 1)
        latest = new
        return new
    }
}
