import SheenBase
import SheenLayers
import SheenRaster
import SheenValues

/// Shows some content with a stack of sheets over it, and over those the first of the dialogs that wait in line.
/// A keyboard for text fields comes over all of them.
package final class Presenter: Layer {
    /// What a dialog hides of the content.
    package struct Cover: Equatable {
        package let isAnimated: Bool
        fileprivate let card: Rect
        fileprivate let keyboardTop: Double

        package func overlaps(_ frame: Rect) -> Bool { card.overlaps(frame) || frame.maxY > keyboardTop }

        /// Whether the dialog would hide part of a picture. A picture that surrounds the card is a backdrop, and does
        /// not count.
        package func slices(_ picture: Rect) -> Bool { overlaps(picture) && !picture.surrounds(card) }
    }

    /// Keeps touches and keys from the layers behind it.
    private final class Barrier: Layer {
        var onTap: (() -> Void)?

        override func wants(_ touch: Touch) -> Bool { true }
        override func handle(_ key: Key) -> Bool { true }
        override func handle(_ touch: Touch) { if touch.phase == .ended && !touch.isDrag { onTap?() } }
    }

    private static var recededScale: Double { 0.9165 }
    /// How many points of the layer behind a large sheet show above that sheet.
    private static var peek: Double { 10 }
    /// The gap between a text field and the keyboard under it.
    private static var fieldMargin: Double { 6 }

    package let content: Layer
    /// Fills the content, as far as the keyboard leaves room.
    package var page: Layer? {
        didSet {
            let new: [Layer] = page.map { [$0] } ?? []
            content.sublayers = new + content.sublayers.filter { $0 !== oldValue && $0 !== page }
            // The old page keeps the old focus, and so finds it unchanged if it comes back.
            if page !== oldValue { focusScope = Focus() }
        }
    }
    /// Shown over everything else. It is taken away once it hides itself.
    package var toast: Layer? { didSet { restack() } }
    /// Whether text fields get an on-screen keyboard, unless their environment sets `showsKeyboard`.
    package var offersKeyboard: Bool = false
    /// Gives the layout of the text console's keymap, if input devices are read.
    package var readConsoleLayout: () -> KeyboardLayout? = { nil }
    /// Called during layout with how much of the content's height the lowest sheet covers, up to its medium detent.
    package var onObscure: ((Double) -> Void)?
    /// Called during layout with what the front dialog covers at rest, if there is one.
    package var onCover: ((Cover?) -> Void)?
    package private(set) var sheets: [Sheet] = []
    package private(set) var dialogs: [Dialog] = []

    private let dimmer: Layer = Layer()
    private let barrier: Barrier = Barrier()
    private let scrim: Layer = Layer()
    private let dock: KeyboardDock = KeyboardDock()
    /// How far the content has been moved up for the keyboard.
    private var pan: Double = 0
    /// Kept between frames, so that restacking allocates nothing.
    private var order: [Layer] = []

    package init(content: Layer) {
        self.content = content
        super.init()
        content.anchor = Point(x: 0.5, y: 0)
        content.clipsToBounds = true
        focusScope = Focus()
        scrim.opacity = 0
        for veil in [scrim, dimmer] { veil.isVeil = true }
        barrier.onTap = lifetime.callback(to: self) { $0.sheets.last { !$0.isDismissed }?.move(to: nil) }
        restack()
    }

    /// Does nothing if that sheet is already open here.
    package func present(_ sheet: Sheet) {
        guard sheet.isDismissed || !sheets.contains(where: { $0 === sheet }) else { return }
        sheet.prepareToShow()
        sheet.presenter = ObjectIdentifier(self)
        sheets = sheets.filter { $0 !== sheet } + [sheet]
        restack()
    }

    /// Does nothing if that dialog is already open here.
    package func present(_ dialog: Dialog) {
        guard dialog.isDismissed || !dialogs.contains(where: { $0 === dialog }) else { return }
        dialog.prepareToShow()
        dialog.presenter = ObjectIdentifier(self)
        // A dialog that is presented in the middle of a layout is laid out before the presenter is again.
        dialog.frame = bounds
        if dialog.takesText { dialog.consoleLayout = readConsoleLayout() }
        dialogs = dialogs.filter { $0 !== dialog } + [dialog]
        restack()
    }

    /// Removes all sheets and dialogs at once, with no animation.
    package func removeOverlays() {
        sheets = []
        dialogs = []
        restack()
    }

    /// Releases the page, the content's layers, the overlays, the keyboard and the layout callbacks.
    package func removeAll() {
        page = nil
        content.sublayers = []
        dock.removeKeyboard()
        toast = nil
        (onObscure, onCover) = (nil, nil)
        removeOverlays()
    }

    /// The dialogs that still want an answer, in their order.
    package var openDialogs: [Dialog] { dialogs.filter { !$0.isDismissed } }

    package var openSheets: [Sheet] { sheets.filter { !$0.isDismissed } }

    /// The dialog that is showing and still wants an answer.
    package var currentDialog: Dialog? { dialogs.first { !$0.isDismissed } }

    /// Whether the front dialog shows the seconds that are left.
    package var isCountingDown: Bool { currentDialog?.isCountingDown == true }

    /// Whether a dialog or a sheet is open, or a text field has the focus. The console must not echo input then.
    package var wantsInput: Bool {
        currentDialog != nil || sheets.contains { !$0.isDismissed } || content.focusedControl?.textEntry != nil
    }

    /// The layer that keys are confined to: the front dialog, else the top modal sheet, else the presenter.
    package var inputScope: Layer { currentDialog ?? sheets.last { $0.isModal } ?? self }

    /// What a person is dealing with, from back to front: all but what a dialog or a modal sheet has put out of reach.
    package var foreground: [Layer] {
        let scope = inputScope
        let leaving =
            dialogs.filter { $0.isDismissed }.map { $0 as Layer } + sheets.filter { $0.isDismissed }.map { $0 as Layer }
        return sublayers.drop { scope !== self && $0 !== scope }.filter { layer in !leaving.contains { $0 === layer } }
    }

    /// Whether a text field or a prompt is taking typed characters.
    package var isTyping: Bool { (keyTarget as? Control)?.textEntry != nil || currentDialog?.takesText == true }

    /// Whether a text field's keyboard takes the bottom of the screen.
    package var hasKeyboardBelow: Bool { dock.restingHeight > 0 }

    /// What Enter would act on.
    package var keyTarget: Layer { inputScope.focusedControl ?? inputScope }

    /// - Parameter isScanned: Whether the key is part of a scanner's burst.
    package func press(_ key: Key, isScanned: Bool = false) {
        restack()
        let focused = inputScope.focusedControl
        if !isScanned && inputScope.pressShortcut(key) { return }
        offer(key, isScanned: isScanned, skipping: focused.flatMap { inputScope.isCovered($0) ? $0 : nil })
    }

    /// A tap on a text field gives it the focus, and a tap on no control puts the keyboard away.
    package func didTap(_ layer: Layer?) {
        if let field = layer as? Control, field.textEntry != nil {
            field.isFocused = true
        } else if !(layer is Control) && layer.map(dock.contains) != true {
            dock.field?.isFocused = false
        }
    }

    /// Gets the keys that no other layer has used.
    package override func handle(_ key: Key) -> Bool { !isHandlingScannedKey && navigate(with: key) }

    /// Updates the sublayers to match what has been presented and dismissed, so that input goes to the right layer.
    package func restack() {
        // As in most frames, there is only the content.
        if sheets.isEmpty && dialogs.isEmpty && !dock.isInUse && toast == nil && sublayers.count == 1 { return }
        sheets.removeAll { $0.isGone || $0.presenter != ObjectIdentifier(self) }
        dialogs.removeAll { $0.isGone || $0.presenter != ObjectIdentifier(self) }
        // A flood of overlays that come and go must not pile up on their way out.
        while sheets.count(where: { $0.isDismissed }) > 8, let first = sheets.firstIndex(where: { $0.isDismissed }) {
            sheets.remove(at: first)
        }
        while dialogs.count(where: { $0.isDismissed }) > 4, let first = dialogs.firstIndex(where: { $0.isDismissed }) {
            dialogs.remove(at: first)
        }

        let top: Sheet? = sheets.last { !$0.isDismissed }
        order.append(content)
        if !sheets.isEmpty { order.append(dimmer) }
        for sheet in sheets {
            sheet.isCovered = sheet !== top && !sheet.isDismissed
            // A sheet that is not modal shares the page's focus scope.
            if !sheet.isDismissed { sheet.focusScope = sheet.isModal ? sheet.focus : nil }
            if sheet === sheets.last(where: { $0.isModal }) { order.append(barrier) }
            order.append(sheet)
        }
        if currentDialog != nil || scrim.opacity > 0 || scrim.$opacity.isAnimating { order.append(scrim) }
        for dialog in dialogs where dialog.isDismissed { order.append(dialog) }
        if let currentDialog { order.append(currentDialog) }
        if dock.isInUse { order.append(dock) }
        if let toast { order.append(toast) }
        blockInputBehindModals()
        if !order.elementsEqual(sublayers, by: { $0 === $1 }) { sublayers = order }
        order.removeAll(keepingCapacity: true)
    }

    package override func layout(in context: LayoutContext) {
        restack()
        content.frame = bounds
        if !sheets.isEmpty {
            dimmer.frame = bounds
            barrier.frame = bounds
        }
        placeKeyboard(in: context)
        if toast?.isHidden == true { toast = nil }
        toast?.frame = bounds.inset(by: dock.cover)
        for dialog in dialogs { dialog.frame = bounds }
        for sheet in sheets { sheet.place(on: bounds.size, in: context) }

        recede(content, under: dimmer, behind: sheets.first)
        content.cornerRadius = (sheets.first?.cornerRadius ?? 0) * (sheets.first?.rise.toLarge ?? 0)
        for index in sheets.indices {
            recede(
                sheets[index], under: sheets[index].shade, behind: index + 1 < sheets.count ? sheets[index + 1] : nil)
        }
        onObscure?(bounds.height * (sheets.first.map { $0.theme.sheet.mediumHeight * $0.rise.toMedium } ?? 0))
        onCover?(currentDialog.flatMap { cover(of: $0, in: context) })

        if let dialog = currentDialog {
            scrim.frame = bounds
            scrim.fill = .color(dialog.theme.dialog.scrimColor)
            if !dialog.makesAnEntrance { scrim.opacity = 1 }
        }
        scrim.$opacity.retarget(currentDialog == nil ? 0 : 1, Timing(duration: currentDialog == nil ? 0.4 : 0.75))
    }

    /// The area that a dialog covers. It lays the dialog out early, since the content needs this and is laid out first.
    private func cover(of dialog: Dialog, in context: LayoutContext) -> Cover? {
        dialog.layout(in: context)
        let keyboardTop = bounds.height - dialog.coveredHeight
        return dialog.restingFrame.map { Cover(isAnimated: dialog.fliesIn, card: $0, keyboardTop: keyboardTop) }
    }

    /// Disables input behind a dialog or a modal sheet. This also cancels a press that began before that appeared.
    private func blockInputBehindModals() {
        var isReachable = currentDialog == nil
        for sheet in sheets.reversed() {
            sheet.acceptsInput = isReachable && !sheet.isDismissed
            if sheet.isModal { isReachable = false }
        }
        content.acceptsInput = isReachable
    }

    /// Shows the keyboard for the focused text field, and moves the field's page, sheet or dialog out of its way.
    private func placeKeyboard(in context: LayoutContext) {
        let scope = inputScope
        let focused = scope.focusedControl.flatMap { $0.textEntry == nil ? nil : $0 }
        let field = focused.map(showsKeyboard) == true || focused?.textEntry?.isPicking == true ? focused : nil
        if let currentDialog { currentDialog.offersKeyboard = showsKeyboard(for: currentDialog) }
        page?.frame = bounds
        guard dock.isInUse || field != nil else { return }
        let isOnPage = scope === self && field.flatMap { page?.contains($0) } == true
        dock.serve(field, on: bounds.size, mayStandBeside: isOnPage, readConsoleLayout: readConsoleLayout, in: context)
        restack()
        currentDialog?.coveredHeight = dock.restingHeight
        for sheet in sheets { sheet.keyboardHeight = dock.field.map(sheet.contains) == true ? dock.restingHeight : 0 }

        let covered = scope === self ? context.snapped(dock.cover.bottom) : 0
        page?.frame = bounds.inset(by: Insets(bottom: covered, trailing: context.snapped(dock.cover.trailing)))
        // Where the field is not in something that scrolls, all of the content moves up.
        let place = dock.field.flatMap { content.contains($0) ? content.frameAfterLayout(of: $0, in: context) : nil }
        let hidden = place.map { $0.maxY + Self.fieldMargin - (bounds.height - covered) } ?? pan
        let newPan = context.snapped(hidden.clamped(to: 0...max(0, covered)))
        if newPan != pan { content.bounds.y += newPan - pan }
        pan = newPan
    }

    private func showsKeyboard(for layer: Layer) -> Bool { layer.inherited.values.showsKeyboard ?? offersKeyboard }

    private func recede(_ layer: Layer, under shade: Layer, behind sheet: Sheet?) {
        let fraction: Double = sheet?.rise.toLarge ?? 0
        layer.scale = 1.0.interpolated(to: Self.recededScale, by: fraction)
        let gap: Double = bounds.height * (1 - (sheet?.theme.sheet.largeHeight ?? 1))
        layer.position.y = layer.position.y.interpolated(to: max(2, gap - Self.peek), by: fraction)
        shade.fill = sheet.map { .color($0.dimColor) }
        shade.opacity = sheet?.dim ?? 0
    }
}
