// A literal would also fit a parameter whose type had changed, so arguments are these.
let bool: Bool = false
let int: Int = 0
let double: Double = 0
let string: String = ""
let strings: [String] = []
let optionalInt: Int? = nil
let optionalDouble: Double? = nil
let optionalString: String? = nil

/// Compiles only for a property that has a setter and exactly that type.
func settable<Value>(_: inout Value, as _: Value.Type) {}

func isClass<Value: AnyObject>(_: Value.Type) {}
func isSendable<Value: Sendable>(_: Value.Type) {}
func isEquatableAndSendable<Value: Equatable & Sendable>(_: Value.Type) {}
func isHashableAndSendable<Value: Hashable & Sendable>(_: Value.Type) {}
func isDescribedError<Value: Error & Equatable & CustomStringConvertible>(_: Value.Type) {}
func isCaseIterable<Value: CaseIterable>(_: Value.Type) where Value.AllCases == [Value] {}
func isRawRepresentable<Value: RawRepresentable>(_: Value.Type, by _: Value.RawValue.Type) {}
func isRandomAccess<Value: RandomAccessCollection>(_: Value.Type, of _: Value.Element.Type) where Value.Index == Int {}
