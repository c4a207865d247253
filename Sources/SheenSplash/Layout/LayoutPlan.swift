import SheenBase
import SheenModel
import SheenThemes
import SheenWidgets

/// What the splash gives up to show its texts whole. In order, it gives up margins, a download's figures, the logo,
/// text size, the percentage, and then lines.
struct LayoutPlan {
    /// A plan, and the sizes of text and gaps that it is tried with.
    private typealias Stage = (plan: LayoutPlan, densities: [Density])

    /// A long checklist scrolls, rather than have all text shrink, as long as at least this many steps show.
    private static var enoughSteps: Int { 4 }
    /// The fractions of its size that the logo is tried at, before it is left out.
    private static var logoShares: [Double] { [1, 0.75, 0.5] }

    var density: Density = .usual
    /// The fraction of its size that the logo has. With 0 it is left out.
    var logoShare: Double = 1
    /// Whether the extras show: the percentage, a failure's QR code, a spinner that the layout places, and the room for
    /// the theme's labels.
    var showsExtras: Bool = true
    /// Whether a download's bytes and speed show.
    var showsFigures: Bool = false
    /// The fewest steps of a checklist that have to show.
    var steps: Int = 0
    /// Whether texts are cut to the room that there is.
    var cuts: Bool = false
    /// Whether texts are where the theme puts them, and not one under the other.
    var followsTheme: Bool = false

    var showsLogo: Bool { logoShare > 0 }

    /// Whether a text has its place in the column around the bar, and not one of the theme's choosing.
    func hasInColumn(_ place: SplashTheme.Place) -> Bool { !followsTheme || !place.placement.hasHeight }

    /// The plan that fits and gives up the least. If no plan fits, texts are cut.
    static func best(for measures: SplashMeasures) -> LayoutPlan {
        var plan = LayoutPlan()
        for stage in stages(for: measures) {
            plan = stage.plan
            guard let density = plan.firstDensity(among: stage.densities, for: measures) else { continue }
            plan.density = density
            return plan
        }
        plan.density = .tightest(in: measures.context)
        plan.cuts = true
        return plan
    }

    /// The candidate plans, in the order in which they are tried.
    private static func stages(for measures: SplashMeasures) -> [Stage] {
        let allSteps = measures.contents.steps.count
        let (someSteps, oneStep) = (min(allSteps, enoughSteps), min(allSteps, 1))
        // A theme has no place for a checklist or a tick.
        let followsTheme = allSteps == 0 && !measures.contents.isDone
        // The firmware's logo has to stay as the firmware drew it.
        let shares = measures.logo?.isFirmwares == false ? logoShares : [1]
        let everyDensity =
            Density.roomy
            + Density.shrinking(
                largestText: max(measures.theme.widgets.title.size, measures.theme.widgets.message.size),
                in: measures.context)

        var stages: [Stage] = []
        if !measures.contents.lines.figures.isEmpty {
            stages.append((LayoutPlan(showsFigures: true, steps: allSteps, followsTheme: followsTheme), [.usual]))
            stages.append((LayoutPlan(showsFigures: true, steps: allSteps), Density.roomy))
        }
        stages.append((LayoutPlan(steps: allSteps, followsTheme: followsTheme), [.usual]))
        if allSteps > someSteps { stages.append((LayoutPlan(steps: allSteps), Density.roomy)) }
        for share in shares { stages.append((LayoutPlan(logoShare: share, steps: someSteps), Density.roomy)) }
        stages.append((LayoutPlan(logoShare: 0, steps: someSteps), everyDensity))
        stages.append((LayoutPlan(logoShare: 0, steps: oneStep), everyDensity))
        stages.append((LayoutPlan(logoShare: 0, showsExtras: false, steps: oneStep), everyDensity))
        return stages
    }

    private func firstDensity(among densities: [Density], for measures: SplashMeasures) -> Density? {
        densities.firstFromWhichAll { density in
            var trial = self
            trial.density = density
            return SplashLayout(of: measures, trial).fits
        }
    }
}
