/// The one owner of the focus among some controls: those of a screen's page, of a dialog or of a modal sheet.
///
/// It holds a control's claim and not the control, which holds this through its environment.
package final class Focus {
    package final class Claim {
        package init() {}
    }

    /// The claim of the control that has the focus.
    package var holder: Claim?

    package init() {}
}
