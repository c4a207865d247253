import SheenBase
import SheenBehaviors

/// What has been typed into each open prompt. It is kept outside the model, in memory that is wiped when it is freed.
package final class TypedText {
    private var entries: [(prompt: Overlay.Serial, editor: TextEditor)] = []

    package init() {}

    package subscript(prompt: Overlay.Serial) -> WipedBytes { editor(of: prompt).bytes }

    package func editor(of prompt: Overlay.Serial) -> TextEditor {
        if let entry = entries.first(where: { $0.prompt == prompt }) { return entry.editor }
        let editor = TextEditor()
        entries.append((prompt, editor))
        return editor
    }

    package func replace(_ prompt: Overlay.Serial, with text: WipedBytes) {
        entries = entries.filter { $0.prompt != prompt } + [(prompt, TextEditor(text))]
    }

    /// Discards the text of every prompt that has ended.
    package func follow(_ overlays: Overlays) { entries.removeAll { overlays[$0.prompt] == nil } }
}
