/// What has been typed into each open prompt. It is kept beside the model, in memory that is wiped when it is let go.
package final class TypedText {
    private var entries: [(prompt: Overlay.Serial, text: WipedBytes)] = []

    package init() {}

    package subscript(prompt: Overlay.Serial) -> WipedBytes {
        entries.first { $0.prompt == prompt }?.text ?? WipedBytes()
    }

    package func edit(_ prompt: Overlay.Serial, with key: Key) {
        if !entries.contains(where: { $0.prompt == prompt }) { entries.append((prompt, WipedBytes())) }
        self[prompt].edit(with: key)
    }

    package func replace(_ prompt: Overlay.Serial, with text: WipedBytes) {
        entries = entries.filter { $0.prompt != prompt } + [(prompt, text)]
    }

    /// Lets go of the text of every prompt that has ended.
    package func follow(_ overlays: Overlays) { entries.removeAll { overlays[$0.prompt] == nil } }
}
