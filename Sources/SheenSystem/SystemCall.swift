import SheenBase

/// Makes a C call that reports failure by a negative result and `errno`, again if a signal interrupts it.
@discardableResult
package func systemCall<Result: SignedInteger>(_ step: @autoclosure () -> String, _ call: () -> Result)
    throws(SheenError) -> Result
{
    while true {
        let result: Result = call()
        if result >= 0 { return result }
        let code: Errno = .last
        if code != .interrupted { throw SheenError(step(), code) }
    }
}

/// Tries three times, for a step whose failure would leave the machine worse off than a moment's delay.
package func retrying(_ step: () throws(SheenError) -> Void) throws(SheenError) {
    for _ in 0..<2 {
        // Only the last failure is worth reporting.
        do { return try step() } catch { continue }
    }
    try step()
}
