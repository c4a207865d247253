import SheenSystem
import SheenWidgets

// What a screen offers to the nodes on it, and its toasts.

extension Screen {
    /// Shows a short message over everything else, in place of any other. It takes no input, and fades away by itself.
    public func toast(_ text: String, seconds: Double = 3) {
        presenter.toast = Toast(text, seconds: seconds)
        setNeedsFrame()
    }

    func linkToNodes(reportingTo problems: ProblemLog) {
        guard link == nil else { return }
        let newLink = ScreenLink()
        newLink.problems = problems
        // Nodes present in the middle of a frame, and in every rebuild, so this must not ask for another.
        newLink.presentDialog = lifetime.callback(to: self) { $0.presenter.present($1) }
        newLink.presentSheet = lifetime.callback(to: self) { $0.presenter.present($1) }
        var alarm: EventLoop.Subscription?
        newLink.followClock = { [loop] in
            let clock = loop.wallClock
            // Every handler is followed by a rebuild, so this one has nothing to do.
            if alarm?.isActive != true { alarm = loop.schedule(after: clock.restOfMinute + 0.001) {} }
            return (clock.time, clock.day)
        }
        link = newLink
    }
}
