import Sheen
import SheenModel

/// What the splash gives up to show its texts whole: margins, a download's figures, the logo, text size, the percentage, and then lines.
struct PagePlan {
    /// A plan, and the sizes of text and gaps that it is tried with.
    private typealias Stage = (plan: PagePlan, fits: [Fit])

    /// A long checklist scrolls, rather than have all text shrink, as long as so many of its steps show.
    private static var enoughSteps: Int { 4 }
    /// The fractions of its size that the logo is tried at, before it is left out.
    private static var logoShares: [Double] { [1, 0.75, 0.5] }

    var fit: Fit = .usual
    /// The fraction of its size that the logo has. With 0 it is left out.
    var logoShare: Double = 1
    /// The percentage, a failure's QR code, a spinner that the layout places, and the room for the theme's labels.
    var showsExtras: Bool = true
    /// A download's bytes and speed.
    var showsFigures: Bool = false
    /// The fewest steps of a checklist that have to show.
    var steps: Int = 0
    /// Whether texts are cut to the room that there is.
    var cuts: Bool = false
    /// Whether texts are where the theme puts them, and not one under the other.
    var followsTheme: Bool = false

    var showsLogo: Bool { logoShare > 0 }

    /// Whether a text has its place in the column around the bar, and not one of the theme's choosing.
    func hasInColumn(_ line: Theme.Line) -> Bool { !followsTheme || !line.placement.hasHeight }

    /// The plan that gives up the least, of those that fit. If none does, texts are cut.
    static func best(for page: SplashScreen, in context: LayoutContext) -> PagePlan {
        var plan = PagePlan()
        for stage in stages(for: page, in: context) {
            plan = stage.plan
            guard let fit = plan.firstFit(among: stage.fits, for: page, in: context) else { continue }
            plan.fit = fit
            return plan
        }
        plan.fit = .tightest(in: context)
        plan.cuts = true
        return plan
    }

    /// In the order in which they are tried.
    private static func stages(for page: SplashScreen, in context: LayoutContext) -> [Stage] {
        let allSteps = page.contents.steps.count
        let (someSteps, oneStep) = (min(allSteps, enoughSteps), min(allSteps, 1))
        // A theme has no place for a checklist or a tick.
        let followsTheme = allSteps == 0 && !page.contents.isDone
        // The firmware's logo has to stay as the firmware drew it.
        let shares = page.logo?.isFirmwares == false ? logoShares : [1]
        let everyFit =
            Fit.roomy + Fit.shrinking(largestText: max(page.theme.title.size, page.theme.message.size), in: context)

        var stages: [Stage] = []
        if !page.contents.lines.figures.isEmpty {
            stages.append((PagePlan(showsFigures: true, steps: allSteps, followsTheme: followsTheme), [.usual]))
            stages.append((PagePlan(showsFigures: true, steps: allSteps), Fit.roomy))
        }
        stages.append((PagePlan(steps: allSteps, followsTheme: followsTheme), [.usual]))
        if allSteps > someSteps { stages.append((PagePlan(steps: allSteps), Fit.roomy)) }
        for share in shares { stages.append((PagePlan(logoShare: share, steps: someSteps), Fit.roomy)) }
        stages.append((PagePlan(logoShare: 0, steps: someSteps), everyFit))
        stages.append((PagePlan(logoShare: 0, steps: oneStep), everyFit))
        stages.append((PagePlan(logoShare: 0, showsExtras: false, steps: oneStep), everyFit))
        return stages
    }

    private func firstFit(among fits: [Fit], for page: SplashScreen, in context: LayoutContext) -> Fit? {
        fits.firstFromWhichAll { fit in
            var trial = self
            trial.fit = fit
            return PageLayout(of: page, trial, in: context).fits()
        }
    }
}
