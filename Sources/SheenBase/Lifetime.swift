/// Stands in for `weak`, which Embedded Swift lacks, in callbacks that a library user could keep beyond their owner.
///
/// The owner holds a `Lifetime`, and calls ``end()`` in its `deinit`.
package final class Lifetime {
    private var hasEnded: Bool = false

    package init() {}

    package func end() { hasEnded = true }

    /// A callback that does not keep its owner alive, and that does nothing once the owner has gone.
    package func callback<Owner: AnyObject>(to owner: Owner, _ action: @escaping (Owner) -> Void) -> () -> Void {
        let callback = callback(to: owner) { (owner: Owner, _: Void) in action(owner) }
        return { callback(()) }
    }

    package func callback<Owner: AnyObject, Argument>(to owner: Owner, _ action: @escaping (Owner, Argument) -> Void)
        -> (Argument) -> Void
    {
        let reference = Unmanaged.passUnretained(owner)
        return { [self] argument in
            guard !hasEnded else { return }
            let owner = reference.takeUnretainedValue()
            withExtendedLifetime(owner) { action(owner, argument) }
        }
    }
}
