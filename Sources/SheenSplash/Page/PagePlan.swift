import Sheen

/// What the splash gives up to show its texts whole: margins, text size, the logo, the percentage, and then lines.
struct PagePlan {
    /// A long checklist scrolls, rather than have all text shrink, as long as so many of its steps show.
    private static var enoughSteps: Int { 4 }

    var fit: Fit = .usual
    var showsLogo: Bool = true
    /// The percentage, a failure's QR code, and a spinner that the layout places.
    var showsExtras: Bool = true
    /// The fewest steps of a checklist that have to show.
    var steps: Int = 0
    /// Whether texts are cut to the room that there is.
    var cuts: Bool = false
    /// Whether texts are where the theme puts them, and not one under the other.
    var followsTheme: Bool = false

    /// The first that fits.
    init(for page: SplashScreen, in context: LayoutContext) {
        func fits() -> Bool { PageLayout(of: page, self, in: context).fits() }
        // The tightest says whether the others are worth trying, which for a long text takes long.
        func findFit(among fits: [Fit], where test: (Fit) -> Bool) -> Fit? {
            fits.last.map(test) == true ? fits.first(where: test) : nil
        }
        let count = page.contents.steps.count
        steps = count
        // A theme has no place for a checklist or a tick.
        followsTheme = count == 0 && !page.contents.isDone
        if fits() { return }
        followsTheme = false

        let some = min(count, Self.enoughSteps)
        let stages: [(steps: Int, showsLogo: Bool, showsExtras: Bool, fits: [Fit])] = [
            (count, true, true, Fit.all.filter { $0.text == 1 }), (some, true, true, Fit.all),
            (some, false, true, Fit.all), (min(count, 1), false, true, Fit.all), (min(count, 1), false, false, Fit.all),
        ]
        for stage in stages {
            steps = stage.steps
            showsLogo = stage.showsLogo
            showsExtras = stage.showsExtras
            var trial = self
            let found = findFit(among: stage.fits) {
                trial.fit = $0
                return PageLayout(of: page, trial, in: context).fits()
            }
            guard let found else { continue }
            fit = found
            return
        }
        fit = .tightest
        cuts = true
    }
}
