import SheenModel

/// All who listen to `events`.
final class Subscribers {
    private var streams: [EventStream] = []
    private var latest: Snapshot?
    /// The prompt during which a touch has been told of.
    private var touchedPrompt: Overlay.Serial?

    func add(_ stream: EventStream) { streams.append(stream) }

    func remove(_ stream: EventStream) { streams.removeAll { $0 === stream } }

    func note(_ answer: Answer) {
        for stream in streams { stream.note(answer) }
    }

    /// Of the touches on a prompt only the first is told, since their number would give a secret's length away.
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

    /// It is the same object for as long as nothing has changed, which a stream sees at a glance.
    func snapshot(of runner: SplashRunner) -> Snapshot {
        let state = Snapshot.State(of: runner)
        if let latest, latest.state == state { return latest }
        let new = Snapshot(state, serial: (latest?.serial ?? 0) + 1)
        latest = new
        return new
    }
}
