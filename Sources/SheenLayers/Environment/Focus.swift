/// Records which control has the focus within one scope: a screen's page, a dialog or a modal sheet.
///
/// It holds a token (`Claim`) and not the control. The control holds this object through its environment, so that would
/// be a reference cycle.
package final class Focus {
    package final class Claim {
        fileprivate let tracker: ChangeTracker

        /// The claim of a control, which is then laid out again whenever it gets or loses the focus.
        package init(by control: Layer) {
            tracker = control.tracker
            tracker.noteFocus()
        }
    }

    /// The claim of the control that has the focus.
    package var holder: Claim? {
        didSet {
            oldValue?.tracker.note(.layout)
            holder?.tracker.note(.layout)
        }
    }

    package init() {}
}
