// swift-format-ignore-file: AlwaysUseLowerCamelCase

import SheenBase
import SheenLayers
import SheenRaster
import SheenText
import SheenValues
import SheenWidgets

// Tabs and the pager. Their pages are all kept, with their scroll positions.

/// Pages of which one shows, over a bar that has a button for each.
/// - Parameters:
///   - selection: The index of the page that shows, from 0. With nil, it keeps that itself.
///   - content: A ``Tab(_:icon:content:)`` for each page.
public func Tabs(selection: Binding<Int>? = nil, @NodeBuilder content: () -> Node) -> Node {
    let pages = content()
    return Remember(0) { own in
        let selection = selection ?? own
        let (shown, listed) = (State<[Layer]>(wrappedValue: []), State<[TabEntry]>(wrappedValue: []))
        Column(spacing: 0) {
            deck(of: pages, at: selection, transition: .fade, swiping: .never, reporting: shown)
                .inheriting { $0.tabs = listed }
            Node { context in
                let tabs = shown.wrappedValue.map { page in listed.wrappedValue.first { page.contains($0.page) } }
                // A keyboard leaves little enough room for the page.
                context.show(
                    context.scope.screen?.hasKeyboardBelow == true ? .empty : tabBar(for: tabs, selection, context.look)
                )
            }
        }
    }
}

/// One page of ``Tabs(selection:content:)``.
public func Tab(_ title: String, icon: Icon? = nil, @NodeBuilder content: () -> Node) -> Node {
    let column = Column(content: content)
    return Node { context in
        let page = context.layer { OverlayStack() }
        page.placement = .center
        let entry = TabEntry(title: title, icon: icon, isDisabled: context.scope.values.isDisabled, page: page)
        context.scope.values.tabs?.wrappedValue.append(entry)
        context.fill(page, with: column, slot: .overlay)
    }
}

/// Pages side by side that a swipe turns, with a dot for each.
/// - Parameters:
///   - selection: The index of the page that shows, from 0. With nil, it keeps that itself.
///   - label: Its name for tests and screen readers.
///   - content: One node for each page.
public func Pager(selection: Binding<Int>? = nil, label: String = "", @NodeBuilder content: () -> Node) -> Node {
    let pages = content().placed(.center)
    return Remember(0) { own in
        let selection = selection ?? own
        let shown = State<[Layer]>(wrappedValue: [])
        Overlaid(.bottom) {
            deck(of: pages, at: selection, transition: .slide, swiping: .bothWays, reporting: shown)
            styled { _ in
                if shown.wrappedValue.count > 1 { dots(label, count: shown.wrappedValue.count, selection).padding(6) }
            }
        }
    }
}

/// - Parameter shown: Gets the pages' layers, for the nodes that are updated after this one.
private func deck(
    of pages: Node, at selection: Binding<Int>, transition: PageTransition, swiping: Deck.Swiping,
    reporting shown: State<[Layer]>
) -> Node {
    Node { context in
        let deck = context.layer { Deck() }
        (deck.transition, deck.swiping, deck.onTurn) = (transition, swiping, { selection.value = $0 })
        shown.wrappedValue = context.show(pages, on: deck, at: selection.value)
    }
}

private func tabBar(for pages: [TabEntry?], _ selection: Binding<Int>, _ look: Look) -> Node {
    let current = selection.value.clamped(to: 0...max(0, pages.count - 1))
    let buttons = Adaptive { screen in
        Row(spacing: 0, alignment: .fill) {
            for (index, page) in pages.enumerated() {
                let described = Accessibility(.tab, page?.title ?? "", value: index == current ? "selected" : "")
                pressable(described, tap: { selection.value = index }) {
                    tabFace(page, isLow: screen.height < 300, isMarked: index == current && look.surfaces.isOutlined)
                        .color(index == current ? look.accentInk : look.faintInk)
                }
                .grow().disabled(page?.isDisabled == true)
            }
        }
    }
    return Column(spacing: 0) {
        if look.surfaces.isOutlined { Divider() }
        buttons.maximumWidth(170 * Double(pages.count))
    }
    .background(look.surfaces.color)
}

/// On a low screen the icon stands beside the title.
/// - Parameter isMarked: Whether it is underlined, for a theme whose colours do not tell the selected tab.
private func tabFace(_ page: TabEntry?, isLow: Bool, isMarked: Bool) -> Node {
    let face = Group {
        if let icon = page?.icon { Symbol(icon, size: isLow ? 16 : 22) }
        Text([TextSpan(page?.title ?? "", isUnderlined: isMarked)]).font(.caption).lineLimit(1)
    }
    let stack = isLow ? Row(spacing: 4) { face } : Column(spacing: 1, alignment: .center) { face }
    return Overlaid { stack }.padding(Insets(sides: 2, topAndBottom: isLow ? 9 : 6))
}

private func dots(_ label: String, count: Int, _ selection: Binding<Int>) -> Node {
    let mostDots = 12
    let index = selection.converted({ $0.clamped(to: 0...count - 1) }, back: { $0 })
    let text = { (page: Int) in "\(page + 1)/\(count)" }
    return indexControl(.pager, label, index, count: count, text: text) { shown, _, look in
        Row(spacing: 6) {
            if count > mostDots {
                Text(text(shown)).font(.caption)
            } else {
                for dot in 0..<count { disc(look.ink.withAlpha(dot == shown ? 1 : 0.3), side: 7) }
            }
        }
        .padding(7).background(look.surfaces.color.withAlpha(0.7), cornerRadius: look.theme.controls.cornerRadius)
    }
}

private func disc(_ color: Color, side: Double) -> Node {
    Node { context in
        let disc = context.layer { Layer() }
        disc.$fill.move(to: .color(color), animated: context.isAnimated)
        disc.cornerRadius = side / 2
        context.sizing = Sizing(width: side, height: side)
    }
}

/// What the bar shows for one tab.
struct TabEntry {
    let title: String
    let icon: Icon?
    let isDisabled: Bool
    let page: Layer
}

extension NodeContext {
    /// Fills a deck with the nodes' layers, and returns those. Only the page that shows can ask for the focus.
    /// - Parameter index: That of the page to show. The last stands in for any beyond it.
    @discardableResult
    mutating func show(_ pages: Node, on deck: Deck, at index: Int) -> [Layer] {
        var shown: [Layer] = []
        let requests = scope.tree.takeFocusRequests { shown = layers(of: pages, slot: .overlay) }
        deck.show(shown, at: index, animated: isAnimated)
        scope.tree.focusRequests += requests.filter { mount in mount.layer.map { deck.current?.contains($0) } == true }
        growth = .both
        return shown
    }
}
