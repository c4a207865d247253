import CSystem
import Foundation
import Testing

@testable import SheenSystem

/// The sandbox's filter on the real kernel. It applies only to the thread that installs it.
struct ConfinementTests {
    final class Results: @unchecked Sendable {
        var errors: [String: Int32] = [:]
    }

    @Test func theFilterRefusesWhatTheUnitsSandboxDidAndNoMore() throws {
        let results = Results()
        let done = DispatchSemaphore(value: 0)
        let path = NSTemporaryDirectory() + "sheen-confined-\(getpid())"
        defer { unlink(path) }
        Thread {
            defer { done.signal() }
            guard sheen_prctl(PR_SET_NO_NEW_PRIVS, 1) == 0, (try? Confinement.callFilter.install()) != nil else {
                return
            }
            func note(_ name: String, _ call: () -> Int32) { results.errors[name] = call() < 0 ? errno : 0 }
            func map(_ protection: Int32) -> Int32 {
                mmap(nil, 4096, protection, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) == MAP_FAILED ? -1 : 0
            }
            var priority = sched_param(sched_priority: 1)
            note("unix") { close(socket(AF_UNIX, Int32(SOCK_STREAM.rawValue), 0)) }
            note("internet") { socket(AF_INET, Int32(SOCK_STREAM.rawValue), 0) }
            note("code") { map(PROT_READ | PROT_EXEC) }
            note("writable code") { map(PROT_WRITE | PROT_EXEC) }
            note("new set-ID file") { open(path, O_CREAT | O_WRONLY, 0o4755) }
            note("file") { close(open(path, O_CREAT | O_WRONLY, 0o755)) }
            note("set-ID") { chmod(path, 0o2755) }
            note("namespace") { sheen_unshare_mounts() }
            note("real time") { sched_setscheduler(0, SCHED_FIFO, &priority) }
        }.start()
        done.wait()
        #expect(
            results.errors == [
                "unix": 0, "internet": EAFNOSUPPORT, "code": 0, "writable code": EPERM, "new set-ID file": EPERM,
                "file": 0,
                "set-ID": EPERM, "namespace": EPERM, "real time": EPERM,
            ])
    }
}
