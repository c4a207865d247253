import Foundation
import SheenBase
import SheenSystem
import Testing

struct HelperProcessTests {
    @Test func aHelperThatMeetsAnotherThreadsLockIsReplaced() throws {
        let lock = NSLock()
        let attempts = try Mapping(sharedBytes: 1)
        let (isHeld, address) = (DispatchSemaphore(value: 0), UInt(bitPattern: attempts.bytes.baseAddress))
        Thread.detachNewThread {
            lock.withLock {
                isHeld.signal()
                while UnsafePointer<UInt8>(bitPattern: address)?.pointee == 0 { Thread.sleep(forTimeInterval: 0.01) }
            }
        }
        isHeld.wait()
        let memory = try HelperProcess.fill(bytes: 1, within: 30) { bytes in
            attempts.bytes[0] += 1
            lock.withLock { bytes[0] = 7 }
        }
        #expect(memory.bytes[0] == 7 && attempts.bytes[0] > 1)
    }

    @Test func aHelperThatKeepsRunningIsStartedOnceAndEndsAtTheLimit() throws {
        let attempts = try Mapping(sharedBytes: 1)
        let error = #expect(throws: SheenError.self) {
            try HelperProcess.fill(bytes: 1, within: 2) { bytes in
                attempts.bytes[0] += 1
                while bytes[0] == 0 { _ = getpid() }
            }
        }
        #expect(error?.description == "it takes over 2 seconds")
        #expect(attempts.bytes[0] == 1)
    }
}
