import SheenBase
import SheenBehaviors
import SheenLayers
import SheenValues

/// A prompt's card and its keyboard. It shows what it is given, and reports presses.
package final class PromptForm {
    package struct Contents: Equatable {
        package var title: String = ""
        package var message: String = ""
        package var error: String = ""
        package var placeholder: String = ""
        /// The titles of the OK and Cancel buttons. Nil gives Sheen's own word.
        package var okTitle: String?
        package var cancelTitle: String?
        package var allowsCancelling: Bool = true
        /// The titles of the buttons beyond OK and Cancel.
        package var extraTitles: [String] = []
        package var isCapsLocked: Bool = false
        /// The name of the real keyboard's layout.
        package var layoutName: String = ""

        package init() {}
    }

    /// Called for a key on the screen, and for a button.
    package var onPress: ((KeyCap) -> Void)?
    /// Called with the number of characters that follow the place of a tap in the text.
    package var onPlaceCaret: ((Int) -> Void)?

    private unowned(unsafe) let dialog: Dialog
    private let card: PromptCard
    private let keyboard: Keyboard
    private var contents: Contents = Contents()
    private var focus: KeyCap?

    /// - Parameter dialog: It must own this form.
    package init(on dialog: Dialog, isSecret: Bool, takesOnlyDigits: Bool) {
        self.dialog = dialog
        card = PromptCard(isSecret: isSecret, hasNumberPad: takesOnlyDigits)
        keyboard = Keyboard(hidesPresses: isSecret, hasOKAndCancel: false)
        card.onPress = dialog.lifetime.callback(to: self) { $0.onPress?($1) }
        card.entry.line.onPlaceCaret = dialog.lifetime.callback(to: self) { $0.onPlaceCaret?($1) }
        keyboard.onPress = card.onPress
        dialog.takesText = true
        dialog.fitsKeyboardToo = true
        dialog.content.sublayers = [card]
        dialog.sublayers = [keyboard, dialog.card]
    }

    package var heading: Heading { card.heading }
    /// The buttons on the card, with a number pad's keys.
    package var shownButtons: [Button] { card.shownButtons }

    /// The keys of the keyboard on the screen, and where each will be once that has slid in.
    package var restingKeys: [(title: String, frame: Rect)] {
        let slide = Point(x: 0, y: dialog.bounds.height - keyboard.frame.maxY)
        let keys = keyboard.isHidden ? [] : keyboard.entries.map { $0.button }
        return keys.compactMap { key in dialog.frame(of: key).map { (key.title, $0.offset(by: slide)) } }
    }

    /// - Parameter layout: The layout that the keyboard starts with.
    package func show(_ new: Contents, _ behavior: PromptBehavior, typed: TextEditor, layout: KeyboardLayout) {
        let newFocus = behavior.focusedCap(on: layout)
        if new != contents || newFocus != focus { dialog.setNeedsFitting() }
        (contents, focus) = (new, newFocus)
        card.entry.line.editor = typed
        card.entry.line.isMasked = behavior.isSecret && !behavior.isRevealed
        keyboard.firstLayout = layout
        keyboard.page = behavior.keyboardPage
        keyboard.focus = focus
    }

    /// Shakes the field, to show that the last answer was wrong.
    package func shake() { if !dialog.theme.reducesMotion { card.entry.shake() } }

    /// For the dialog's ``Layer/layout(in:)``, before the card is placed.
    package func showKeyboard(in context: LayoutContext) {
        guard !dialog.isDismissed else {
            // What was typed may be a secret, which must not stay while the card flies out.
            card.entry.line.editor = TextEditor()
            return keyboard.slide(in: false, animated: true)
        }
        let side = min(dialog.bounds.width, dialog.bounds.height)
        let hasRoom = side >= context.unscaledPoint * (Keyboard.leastHeight + PromptCard.leastHeight)
        let isHidden = !(dialog.offersKeyboard || focus != nil) || !hasRoom || card.hasNumberPad
        if isHidden != keyboard.isHidden { dialog.setNeedsFitting() }
        keyboard.isHidden = isHidden
        if !isHidden { keyboard.slide(in: true, animated: dialog.fliesIn) }
    }

    /// For the dialog's ``Dialog/cardSize(within:in:)``.
    package func cardSize(within room: Size, in context: LayoutContext) -> Size {
        card.entry.eye.title = dialog.words[card.entry.line.isMasked ? .reveal : .conceal]
        card.focusedKey.title = focus.map(keyboard.title) ?? ""
        return dialog.fitCard(within: room, in: context) { arrange($0, within: room, in: context) }
    }

    private func arrange(_ density: Density, within room: Size, in context: LayoutContext) -> CardFitter.Attempt {
        dialog.content.padding = .zero
        card.show(contents, focus: focus, hasKeyboard: !keyboard.isHidden)
        keyboard.zoom = density.zoom
        keyboard.dock(
            in: dialog.bounds.size, leaving: context.unscaledPoint * PromptCard.modestHeight(for: contents), context)
        dialog.coveredHeight = keyboard.isHidden ? 0 : keyboard.bounds.height
        let least = card.leastWidth(density, in: context)
        let usual = card.width(
            within: dialog.cardWidth(usually: dialog.usualWidth, density, within: room, in: context), density)
        let width = max(usual, context.snapped(min(least, room.width)))
        return card.arrange(
            density, within: Size(width: width, height: room.height - dialog.coveredHeight), in: context)
    }
}
