/// Records which control has the focus within one scope: a screen's page, a dialog or a modal sheet.
///
/// It holds a token (`Claim`) and not the control. The control holds this object through its environment, so that would
/// be a reference cycle.
package final class Focus {
    package final class Claim {
        package init() {}
    }

    /// The claim of the control that has the focus.
    package var holder: Claim?

    package init() {}
}
