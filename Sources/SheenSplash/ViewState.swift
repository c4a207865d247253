import SheenModel
import SheenValues

/// All that a view shows.
package struct ViewState {
    package let model: Model
    package let typedText: TypedText
    package let now: Double
    /// Looks up a label's value on the machine, such as the hostname, for a name that `set` has not given a value.
    private let machineValue: (_ name: String) -> String

    package init(_ model: Model, typedText: TypedText, now: Double, machineValue: @escaping (_ name: String) -> String)
    {
        self.model = model
        self.typedText = typedText
        self.now = now
        self.machineValue = machineValue
    }

    /// A label's text, with each `{NAME}` filled in.
    package func fill(_ template: String) -> String {
        LabelValues.fill(template, with: value)
    }

    /// The same for the address in a QR code.
    func fillAddress(_ template: String) -> String { LabelValues.fillAddress(template, with: value) }

    private func value(named name: String) -> String {
        model.values[name].isEmpty ? machineValue(name) : model.values[name]
    }
}
