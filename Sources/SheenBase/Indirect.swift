/// Keeps a large value on the heap, so that copying the struct that holds it takes one retain and not one for each member.
@propertyWrapper
package indirect enum Indirect<Value: Equatable & Sendable>: Equatable, Sendable {
    case boxed(Value)

    package init(wrappedValue: Value) { self = .boxed(wrappedValue) }

    package var wrappedValue: Value {
        get {
            switch self {
            case .boxed(let value): value
            }
        }
        set { self = .boxed(newValue) }
    }
}
