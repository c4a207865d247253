import SheenLayers
import SheenText
import SheenValues
import SheenWidgets

// Alerts, dialogs and sheets, which show while a value is true. Closing one sets that value to false.

/// One button of an alert.
struct Answer {
    let title: String
    let role: ActionRole
    let action: () -> Void
}

/// What dialogs and sheets have in common.
private protocol Dismissible {
    var isDismissed: Bool { get }
    func dismiss()
}

extension Dialog: Dismissible {}
extension Sheet: Dismissible {}

extension Node {
    /// This node, with an ``Alert``.
    ///
    /// ```swift
    /// Action("Erase") { asks = true }
    ///     .alert("Erase everything?", isOpen: $asks) {
    ///         Action("Cancel", role: .cancel) {}
    ///         Action("Erase", role: .destructive) { erase() }
    ///     }
    /// ```
    /// - Parameters:
    ///   - title: In bold.
    ///   - isOpen: It is set to false before a button's action runs.
    ///   - message: Under the title.
    ///   - actions: An ``Action(_:icon:role:action:)`` for each button. A disabled one is left out. With none, it has OK. The focus starts on the
    ///     prominent one, else on the one that cancels.
    public func alert(
        _ title: String, isOpen: Binding<Bool>, message: String = "",
        @NodeBuilder actions: @escaping () -> Node = { .empty }
    ) -> Node {
        presenting(Alert(title), while: isOpen) { alert, close, context in
            let listed = State<[Answer]>(wrappedValue: [])
            context.changeScope { $0.answers = listed }
            _ = context.layers(of: actions(), slot: .column)
            let answers = listed.wrappedValue
            func numbers(_ role: ActionRole) -> [Int] {
                answers.indices.filter { answers[$0].role == role }.map { $0 + 1 }
            }
            if alert.title != title || alert.message != message { (alert.title, alert.message) = (title, message) }
            alert.buttons = answers.map { $0.title }
            (alert.destructiveButtons, alert.cancelButton) = (
                numbers(.destructive), answers.isEmpty ? 1 : numbers(.cancel).first
            )
            alert.defaultButton = (numbers(.prominent) + numbers(.cancel) + numbers(.plain)).first ?? 1
            alert.handler = { number, _ in
                close()
                if number <= answers.count { answers[number - 1].action() }
            }
            context.scope.screen?.presentDialog?(alert)
        }
    }

    /// This node, with a ``Dialog`` that holds other nodes. Escape closes it, and a touchscreen needs a button for that.
    public func dialog(_ title: String = "", isOpen: Binding<Bool>, @NodeBuilder content: @escaping () -> Node) -> Node
    {
        presenting(Dialog(), while: isOpen) { dialog, _, context in
            let style = context.look.theme.dialog
            context.lie(on: [style.color], ink: style.titleColor)
            let heading = title.isEmpty ? .empty : Text(title).font(.headline).textAlignment(.center)
            context.fill(dialog.content, with: Node(group: [heading, content()]), slot: .column)
            context.scope.screen?.presentDialog?(dialog)
        }
    }

    /// This node, with a ``Sheet`` that holds other nodes. A person can drag it away.
    public func sheet(
        isOpen: Binding<Bool>, detents: [Sheet.Detent] = [.medium, .large], @NodeBuilder content: @escaping () -> Node
    ) -> Node {
        presenting(Sheet(content: OverlayStack(), detents: detents), while: isOpen) { sheet, _, context in
            let style = context.look.theme.sheet
            context.lie(on: style.colors, ink: style.titleColor)
            sheet.detents = detents
            let column = Scroll { Column(content: content).padding(Insets(leading: 12, bottom: 12, trailing: 12)) }
                .padding(Insets(top: 24))
            context.fill(sheet.content, with: column, slot: .overlay)
            context.scope.screen?.presentSheet?(sheet)
        }
    }

    /// This node, with something beside it that has state and nodes of its own, but no layer in its place.
    func attaching(file: StaticString = #fileID, line: UInt = #line, _ body: @escaping (inout NodeContext) -> Void)
        -> Node
    {
        var attachment = Node(file: file, line: line, body: body)
        attachment.isAttachment = true
        return Node(group: [self, attachment])
    }

    /// Keeps an overlay for as long as the value is true, and sets the value to false if a person dismisses it.
    private func presenting<Overlay: Layer & Dismissible>(
        _ make: @autoclosure @escaping () -> Overlay, while isOpen: Binding<Bool>, file: StaticString = #fileID,
        line: UInt = #line,
        update: @escaping (Overlay, _ close: @escaping () -> Void, inout NodeContext) -> Void
    ) -> Node {
        attaching(file: file, line: line) { context in
            let shown = context.state { Overlay?.none }
            if let overlay = shown.wrappedValue, overlay.isDismissed || !isOpen.value {
                overlay.dismiss()
                if isOpen.value { isOpen.value = false }
                shown.wrappedValue = nil
                // If the value stays true, a new overlay comes, and its nodes have to be made anew.
                context.show(.empty)
                context.scope.screen?.noteHandler()
            }
            guard isOpen.value else { return context.show(.empty) }
            let overlay = shown.wrappedValue ?? make()
            shown.wrappedValue = overlay
            context.scope.tree.openCount &+= 1
            context.onRemove { shown.wrappedValue.take()?.dismiss() }
            let close = { (shown.wrappedValue, isOpen.value) = (nil, false) }
            // The overlay is not within this node's layer, but has its theme and its language.
            (overlay.environment.style, overlay.environment.language) = (
                context.look.environment.style, context.look.environment.language
            )
            context.show(Node(file: file, line: line) { update(overlay, close, &$0) })
        }
    }
}

extension NodeContext {
    /// Starts the nodes within this one afresh, in colours that suit a dialog or a sheet. It uses the node's state.
    fileprivate mutating func lie(on ground: [Color], ink: Color) {
        var environment = look.environment
        environment.textColor = ink
        let cached = state { Look(environment, on: ground) }
        if cached.wrappedValue.environment != environment { cached.wrappedValue = Look(environment, on: ground) }
        changeScope { $0 = Scope.Values(look: cached.wrappedValue) }
    }
}
