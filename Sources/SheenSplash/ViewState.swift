import SheenModel

/// All that a view shows.
package struct ViewState {
    package let model: Model
    package let typedText: TypedText
    package let now: Double

    package init(_ model: Model, typedText: TypedText, now: Double) {
        self.model = model
        self.typedText = typedText
        self.now = now
    }
}
