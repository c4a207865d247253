import Sheen

/// Counts the calls to a machine's fake devices, and fails one of them.
final class Saboteur {
    var target: (index: Int, code: Errno)?
    private(set) var calls: [String] = []

    func failure(of call: String) -> Errno? {
        calls.append(call)
        return target?.index == calls.count - 1 ? target?.code : nil
    }
}
