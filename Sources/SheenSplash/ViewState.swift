import SheenModel
import SheenValues

/// All that a view shows.
package struct ViewState {
    package let model: Model
    package let typedText: TypedText
    package let now: Double
    /// What the machine has for a name that has not been set.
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
