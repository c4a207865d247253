/// A way to read and to change a value that belongs to someone else. A control shows it, and sets it for a person.
public struct Binding<Value> {
    private let read: () -> Value
    private let write: (Value) -> Void

    /// A binding to anything. The control goes on showing what `get` gives, so `set` may refuse or correct a value.
    public init(get: @escaping () -> Value, set: @escaping (Value) -> Void) { (read, write) = (get, set) }

    /// The value as it is now.
    public var value: Value {
        get { read() }
        nonmutating set { write(newValue) }
    }

    /// This binding, with an action that follows each time that a person sets it.
    public func onSet(_ action: @escaping (Value) -> Void) -> Binding {
        Binding(get: read) {
            write($0)
            action($0)
        }
    }

    func converted<Other>(_ forwards: @escaping (Value) -> Other, back: @escaping (Other) -> Value) -> Binding<Other> {
        Binding<Other>(get: { forwards(read()) }, set: { write(back($0)) })
    }
}

/// A property that gives a ``Binding`` to itself, as `$name`. One that is only shown needs no wrapper.
///
/// ```swift
/// final class Settings {
///     @State var isLoud = false
/// }
/// application.show { Switch("Loud", settings.$isLoud) }
/// ```
@propertyWrapper
public final class State<Value> {
    /// The value.
    public var wrappedValue: Value

    /// A state that starts with that value.
    public init(wrappedValue: Value) { self.wrappedValue = wrappedValue }

    /// A binding to the value, which keeps the value alive but not its owner.
    public var projectedValue: Binding<Value> { Binding(get: { self.wrappedValue }, set: { self.wrappedValue = $0 }) }
}
