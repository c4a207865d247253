// swift-format-ignore-file: AlwaysUseLowerCamelCase

import SheenBase
import SheenLayers
import SheenSystem
import SheenText
import SheenValues
import SheenWidgets

/// A first page, and those that have been opened over it. Each has a title, and each but the first a way back.
///
/// A ``Link(_:detail:icon:destination:)`` or a ``Node/destination(_:isOpen:content:)`` within a page opens the next.
/// The Back button, Escape and a swipe from the leading side close it.
///
/// ```swift
/// Navigation("Settings") {
///     Form { Section { Link("Network") { networkForm } } }
/// }
/// ```
public func Navigation(_ title: String = "", transition: PageTransition = .slide, @NodeBuilder content: () -> Node)
    -> Node
{
    let first = page(title, content(), isOpaque: transition == .cover, back: nil)
    return Node { context in
        let (deck, navigator) = (context.layer { Deck() }, context.state { Navigator() }.wrappedValue)
        (deck.transition, deck.swiping, deck.onTurn) = (transition, .back, { navigator.close(from: $0) })
        context.changeScope { $0.navigator = navigator }
        let all = Node(group: [first, pages(of: navigator, from: 0, isOpaque: transition == .cover)])
        context.show(all, on: deck, at: .max)
    }
}

/// A row that opens a page of the ``Navigation(_:transition:content:)`` around it. The page has the row's title.
public func Link(
    _ title: String, detail: String = "", icon: Icon? = nil, @NodeBuilder destination: @escaping () -> Node
) -> Node {
    Remember(false) { isOpen in
        Item(title, detail: detail, icon: icon, signs: [.forward]) { isOpen.value = true }
            .destination(title, isOpen: isOpen, content: destination)
    }
}

extension Node {
    /// This node, with a page that is open in the ``Navigation(_:transition:content:)`` around it while a value is true.
    ///
    /// Going back sets the value to false.
    public func destination(_ title: String = "", isOpen: Binding<Bool>, @NodeBuilder content: @escaping () -> Node)
        -> Node
    {
        attaching { context in
            guard let navigator = context.scope.values.navigator else {
                if isOpen.value {
                    context.scope.screen?.problems?.report(
                        "the page \(title.excerpt) cannot open, as no Navigation is around it")
                }
                return
            }
            let stop = context.state { Navigator.Stop() }.wrappedValue
            (stop.title, stop.content, stop.isOpen) = (title, content, isOpen)
            guard isOpen.value else { return }
            navigator.open(stop)
            context.scope.tree.openCount &+= 1
        }
    }
}

/// The pages that are open over the first.
final class Navigator {
    /// A page that can be opened. It outlasts the node that has opened it, as when that row leaves a list.
    final class Stop {
        var title: String = ""
        var content: () -> Node = { .empty }
        var isOpen: Binding<Bool>?
        /// Tells this opening from earlier ones.
        fileprivate var serial: Int = 0
    }

    private(set) var stops: [Stop] = []
    private var lastSerial: Int = 0

    /// Does nothing for a page that is open already.
    func open(_ stop: Stop) {
        guard !stops.contains(where: { $0 === stop }) else { return }
        lastSerial += 1
        stop.serial = lastSerial
        stops.append(stop)
    }

    func close(from index: Int) {
        while stops.count > index {
            if let isOpen = stops.removeLast().isOpen, isOpen.value { isOpen.value = false }
        }
    }
}

/// Each page is looked up only when the one under it has been updated, since that may open or close it.
private func pages(of navigator: Navigator, from index: Int, isOpaque: Bool) -> Node {
    Node { context in
        if index < navigator.stops.count && navigator.stops[index].isOpen?.value != true {
            // That also changes the values of the pages over it, which other nodes may have shown already.
            navigator.close(from: index)
            context.scope.screen?.noteHandler()
        }
        context.show {
            if index < navigator.stops.count {
                let stop = navigator.stops[index]
                page(stop.title, stop.content(), isOpaque: isOpaque) { navigator.close(from: index) }.id(stop.serial)
                pages(of: navigator, from: index + 1, isOpaque: isOpaque)
            }
        }
    }
}

private func page(_ title: String, _ content: Node, isOpaque: Bool, back: (() -> Void)?) -> Node {
    Column(spacing: 0) {
        if !title.isEmpty || back != nil { header(title, back: back) }
        Column { content }.placed(.center)
    }
    .wrapped { box, context in box.fill = isOpaque ? context.look.theme.background.fill : nil }
}

private func header(_ title: String, back: (() -> Void)?) -> Node {
    Adaptive { screen in
        // On a narrow screen the title needs the room of the word Back.
        let sideWidth: Double = back == nil ? 0 : screen.width < 420 ? 44 : 120
        Row(spacing: 0) {
            if let back { Row { backButton(hasWord: sideWidth > 44, back) }.size(width: sideWidth) }
            Text(title).font(.headline).textAlignment(.center).lineLimit(1).grow()
            Gap().size(width: sideWidth, height: screen.height < 300 ? 34 : 44)
        }
        .padding(Insets(sides: 4, topAndBottom: 0))
    }
}

private func backButton(hasWord: Bool, _ back: @escaping () -> Void) -> Node {
    styled { look in
        let word = look.words[.back]
        pressable(
            Accessibility(.button, word), tap: back, update: { control, _ in control.handlers.shortcut = .escape }
        ) {
            Row(spacing: 2) {
                Symbol(.back)
                if hasWord { Text(word).lineLimit(1) }
            }
            .color(look.accentInk).padding(Insets(sides: 10, topAndBottom: 7))
        }
    }
}
