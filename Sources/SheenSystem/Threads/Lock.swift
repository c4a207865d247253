internal import CSystem

/// A mutex, with a condition that threads can wait for while they hold it.
final class Lock {
    private let mutex: UnsafeMutablePointer<pthread_mutex_t> = .allocate(capacity: 1)
    private let condition: UnsafeMutablePointer<pthread_cond_t> = .allocate(capacity: 1)

    init() {
        pthread_mutex_init(mutex, nil)
        pthread_cond_init(condition, nil)
    }

    deinit {
        pthread_cond_destroy(condition)
        pthread_mutex_destroy(mutex)
        condition.deallocate()
        mutex.deallocate()
    }

    func holding<Result>(_ body: () -> Result) -> Result {
        pthread_mutex_lock(mutex)
        defer { pthread_mutex_unlock(mutex) }
        return body()
    }

    /// Lets go of the lock until `isMet` is true, which is checked after each ``wakeAll()``.
    func wait(until isMet: () -> Bool) {
        while !isMet() { pthread_cond_wait(condition, mutex) }
    }

    func wakeAll() { pthread_cond_broadcast(condition) }
}
