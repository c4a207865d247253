import SheenBase
import SheenBehaviors
import SheenLayers
import SheenValues

/// The text and the buttons on an alert's card. It shows what it is given, and reports a press.
package final class AlertForm {
    package struct Contents {
        let title: String
        let message: String
        /// The buttons' titles. If this is empty, the alert has one button that says OK.
        let buttons: [String]
        let qrText: String?

        package init(title: String, message: String, buttons: [String], qrText: String?) {
            self.title = title
            self.message = message
            self.buttons = buttons
            self.qrText = qrText
        }

        /// Compares the title and the message by their bytes, since comparing long strings as Unicode is slow.
        fileprivate func isSame(as other: Contents) -> Bool {
            title.hasSameBytes(as: other.title) && message.hasSameBytes(as: other.message) && buttons == other.buttons
                && qrText == other.qrText
        }
    }

    private static var titlePadding: Double { 2 }
    /// The room that a message takes beyond its text, and that a missing message takes.
    private static var messagePadding: Insets { Insets(top: 1, bottom: 20) }
    private static var emptyMessageHeight: Double { 8 }
    /// The fraction of the screen's height that a QR code may take.
    private static var tallestCode: Double { 0.55 }
    /// If both the text and the buttons must scroll, the text gets this fraction of the height, and the buttons the
    /// rest.
    private static var textShare: Double { 0.42 }
    /// Up to so many buttons may stand side by side.
    private static var longestRow: Int { 3 }

    package let heading: Heading = Heading()
    package let buttonGroup: ButtonGroup = ButtonGroup()
    /// Gets the button's index, from 1, and the title that it had when it was pressed.
    package var onPress: (((index: Int, title: String)) -> Void)?

    private unowned(unsafe) let dialog: Dialog
    private var contents: Contents = Contents(title: "", message: "", buttons: [], qrText: nil)
    private var roles: ButtonRoles?

    /// - Parameter dialog: It must own this form.
    package init(on dialog: Dialog) {
        self.dialog = dialog
        dialog.content.sublayers = [heading, buttonGroup]
    }

    /// The buttons' titles, without a countdown.
    package var titles: [String] { contents.buttons.isEmpty ? [dialog.words[.ok]] : contents.buttons }

    package func show(_ new: Contents, _ behavior: AlertBehavior) {
        if !new.isSame(as: contents) || behavior.roles != roles { dialog.setNeedsFitting() }
        let needsButtons = new.buttons != contents.buttons || buttonGroup.buttons.isEmpty
        (contents, roles) = (new, behavior.roles)
        // A finger that is down on an old button must not press the new one in its place.
        if needsButtons { makeButtons() }
        heading.title.string = new.title
        heading.message.string = new.message
        heading.text.code.string = new.qrText
        heading.showsWarning = !behavior.roles.destructive.isEmpty
        buttonGroup.highlight(behavior.focus.map { buttonGroup.buttons[$0 - 1] })
    }

    /// For the dialog's ``Dialog/cardSize(within:in:)``.
    package func cardSize(within room: Size, in context: LayoutContext) -> Size {
        dialog.fitCard(within: room, in: context) { arrange($0, within: room, in: context) }
    }

    private func arrange(_ density: Density, within room: Size, in context: LayoutContext) -> CardFitter.Attempt {
        showButtons()
        arrangeHeading(density, in: context)
        let padding = density.padding(dialog.theme.dialog.padding, within: room.width, in: context)
        let usual = dialog.theme.dialog.width + heading.text.measures.addedWidth
        let width = dialog.cardWidth(
            usually: usual, atLeast: heading.widthForLines(in: context), density, within: room, in: context)
        let prefersRow =
            density.spacing < 1
            ? buttonGroup.buttons.count <= Self.longestRow : heading.showsWarning && buttonGroup.buttons.count == 2
        let allButtons = buttonGroup.arrange(
            density, width: width, padding: padding, prefersRow: prefersRow, in: context)
        let someButtons = min(
            allButtons,
            2.5 * density.height(dialog.theme.controls.height, forText: dialog.theme.controls.textSize, in: context))
        let text = heading.heights(width: width, in: context)
        let inside = max(0, room.height - 2 * context.snapped(padding))
        let gap = context.snapped(density.gap(dialog.theme.controls.gap))

        let share = max(Self.textShare * inside, min(text.essential + gap, inside - someButtons))
        let textHeight = context.floored(min(text.whole, max(share, inside - allButtons)) + 0.01)
        let hasRoom = text.whole + allButtons <= inside + 0.5
        // Text that is cut off must not touch the first button.
        dialog.content.spacing = textHeight < text.whole - 1 ? gap : 0
        dialog.content.padding = Insets(sides: 0, topAndBottom: padding)
        heading.sizing.height = hasRoom ? context.snapped(text.whole) : textHeight - dialog.content.spacing
        buttonGroup.sizing.height = hasRoom ? allButtons : context.floored(min(allButtons, inside - textHeight))
        return CardFitter.Attempt(
            size: Size(width: width, height: dialog.content.leastHeight(width: width, in: context)), showsAll: hasRoom,
            showsEssentials: text.essential + gap + someButtons <= inside)
    }

    private func arrangeHeading(_ density: Density, in context: LayoutContext) {
        let style = dialog.theme.dialog
        heading.apply(density, in: context)
        heading.text.code.room = Self.tallestCode * dialog.bounds.height
        heading.column.padding.bottom = density.spacing * style.slackPerButton * Double(buttonGroup.buttons.count - 1)
        heading.title.padding = Insets(sides: 0, topAndBottom: density.spacing * Self.titlePadding)
        heading.title.sizing.minimumHeight = contents.title.isEmpty ? 0 : density.spacing * style.titleHeight
        heading.message.sizing.minimumHeight = density.spacing * style.messageHeight
        let above = contents.message.isEmpty ? 0 : density.spacing * Self.messagePadding.top
        let below = density.gap(contents.message.isEmpty ? Self.emptyMessageHeight : Self.messagePadding.bottom)
        // In an area of the theme's height, the message is centred.
        heading.message.padding =
            style.messageHeight > 0
            ? Insets(sides: 0, topAndBottom: (above + below) / 2) : Insets(top: above, bottom: below)
    }

    private func showButtons() {
        for (index, (button, title)) in zip(buttonGroup.buttons, titles).enumerated() {
            button.isDestructive = roles?.destructive.contains(index + 1) == true
            button.title = index + 1 == roles?.harmless ? dialog.countdown.added(to: title, in: dialog.words) : title
        }
    }

    private func makeButtons() {
        let given = contents.buttons
        buttonGroup.buttons = titles.indices.map { index in
            let report = dialog.lifetime.callback(to: self) { form in
                form.onPress?((index + 1, given.isEmpty ? form.dialog.words[.ok] : given[index]))
            }
            return Button("", action: report)
        }
    }
}
