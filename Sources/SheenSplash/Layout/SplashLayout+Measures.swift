import SheenLayers
import SheenThemes
import SheenValues
import SheenWidgets

// The lengths that the rest of the layout goes by.
extension SplashLayout {
    var context: LayoutContext { measures.context }
    var contents: SplashLayer.Contents { measures.contents }
    var widgets: Theme { measures.theme.widgets }
    var places: SplashTheme.Places { measures.theme.places }
    var screen: Size { measures.screen }
    var density: Density { plan.density }

    var margin: Double {
        density.margin(max(leastMargin, Metrics.marginFraction * min(screen.width, screen.height)), in: context)
    }
    /// Height is usually what is scarce, so the sides keep at least the minimum margin until text has to shrink.
    var sideMargin: Double { density.text < 1 ? margin : max(margin, leastMargin) }
    var clearance: Double { density.gap(Metrics.clearance) }
    /// The y coordinate that the column has to stay below.
    var top: Double { max(margin, fixtures.ceiling) }
    var innerWidth: Double { max(0, screen.width - 2 * sideMargin) }
    var barWidth: Double { min(widgets.bar.width, context.snapped(innerWidth)) }
    /// The bar's placement while the column is laid out. A bar with an anchor is moved to that anchor afterwards.
    var barPlacement: SplashTheme.Placement { places.bar.placement.anchor == nil ? places.bar.placement : .automatic }
    var barX: Pin { .center(atFraction: barPlacement.x ?? 0.5, of: screen.width, margin: sideMargin) }
    /// A bar with an anchor leaves the texts where they would be with no bar.
    var hasBarInColumn: Bool { contents.showsBar && !(plan.followsTheme && places.bar.placement.anchor != nil) }
    var barHeight: Double { hasBarInColumn ? density.thickness(widgets.bar.height, least: Metrics.thinnestBar) : 0 }
    var showsCode: Bool { plan.showsExtras && !code.isEmpty }

    /// The width of the title and of the note.
    var textWidth: Double {
        let usual = max(Metrics.leastTextWidth, Metrics.textWidthInBars * widgets.bar.width)
        return context.snapped(density.isWide ? innerWidth : min(innerWidth, usual))
    }

    /// The y coordinate of the bar's centre while nothing is in its way.
    var restingMiddle: Double {
        if let y = barPlacement.y { return y * screen.height }
        guard let logo = logoFrame else { return Metrics.barPosition * screen.height }
        let range = Metrics.barPositionsUnderLogo
        let wanted = logo.maxY + Metrics.roomUnderLogo * widgets.title.size
        return min(range.upperBound * screen.height, max(range.lowerBound * screen.height, wanted))
    }

    /// Where something of that width starts, to be centred on the bar.
    func left(of width: Double) -> Double {
        let center = context.snapped(barX.start(of: barWidth)) + context.snapped(barWidth) / 2
        return Pin.center(at: center).kept(within: screen.width, margin: sideMargin).start(of: width)
    }

    /// The frame, moved to the placement's anchor if it has one, or else by its offset.
    func moved(_ frame: Rect, size: Size, by placement: SplashTheme.Placement) -> Rect {
        guard placement.anchor != nil || placement.offset != .zero else { return frame }
        return context.snapped(
            placement.anchor == nil ? frame.offset(by: placement.offset) : placement.frame(of: size, on: screen))
    }

    private var leastMargin: Double { context.unscaledPoint * Metrics.leastMargin }
}
