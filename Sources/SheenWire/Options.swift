import SheenSystem

// Options as they are sent, each with a blank in front. One that is not set is left out.

package func option(_ name: String, _ text: String?) -> String { text.map { " --\(name) \(Word.quoted($0))" } ?? "" }

package func option(_ name: String, _ number: Double?) -> String { number.map { " --\(name) \($0.decimalText)" } ?? "" }

package func flag(_ name: String, _ isSet: Bool) -> String { isSet ? " --" + name : "" }
