import Sheen

/// What the splash gives up to show its texts whole: margins, a download's figures, the logo, text size, the percentage, and then lines.
struct PagePlan {
    /// A long checklist scrolls, rather than have all text shrink, as long as so many of its steps show.
    private static var enoughSteps: Int { 4 }
    /// The fractions of its size that the logo is tried at, before it is left out.
    private static var logoShares: [Double] { [1, 0.75, 0.5] }

    var fit: Fit = .usual
    /// The fraction of its size that the logo has. With 0 it is left out.
    var logoShare: Double = 1
    /// The percentage, a failure's QR code, a spinner that the layout places, and the room for the theme's labels.
    var showsExtras: Bool = true
    var showsFigures: Bool = true
    /// The fewest steps of a checklist that have to show.
    var steps: Int = 0
    /// Whether texts are cut to the room that there is.
    var cuts: Bool = false
    /// Whether texts are where the theme puts them, and not one under the other.
    var followsTheme: Bool = false

    var showsLogo: Bool { logoShare > 0 }

    /// The first that fits.
    init(for page: SplashScreen, in context: LayoutContext) {
        let count = page.contents.steps.count
        steps = count
        // A theme has no place for a checklist or a tick.
        followsTheme = count == 0 && !page.contents.isDone
        if PageLayout(of: page, self, in: context).fits() { return }
        let wasThemed = followsTheme
        followsTheme = false
        if page.contents.note != page.contents.noteWithoutFigures {
            if let found = firstFit(among: Fit.roomy, for: page, in: context) {
                fit = found
                return
            }
            (showsFigures, followsTheme) = (false, wasThemed)
            if PageLayout(of: page, self, in: context).fits() { return }
            followsTheme = false
        }

        let some = min(count, Self.enoughSteps)
        let all =
            Fit.roomy + Fit.shrinking(largestText: max(page.theme.title.size, page.theme.message.size), in: context)
        // The firmware's logo has to stay as the firmware drew it.
        let shares = page.logo?.isFirmwares == false ? Self.logoShares : [1]
        let stages: [(steps: Int, logoShare: Double, showsExtras: Bool, fits: [Fit])] =
            (count > some ? [(count, 1, true, Fit.roomy)] : []) + shares.map { (some, $0, true, Fit.roomy) }
            + [(some, 0, true, all), (min(count, 1), 0, true, all), (min(count, 1), 0, false, all)]
        for stage in stages {
            (steps, logoShare, showsExtras) = (stage.steps, stage.logoShare, stage.showsExtras)
            guard let found = firstFit(among: stage.fits, for: page, in: context) else { continue }
            fit = found
            return
        }
        fit = .tightest(in: context)
        cuts = true
    }

    private func firstFit(among fits: [Fit], for page: SplashScreen, in context: LayoutContext) -> Fit? {
        fits.firstFromWhichAll { fit in
            var trial = self
            trial.fit = fit
            return PageLayout(of: page, trial, in: context).fits()
        }
    }
}
