internal import CSystem
import SheenBase

/// A descriptor that any thread can make readable.
struct Bell {
    let descriptor: FileDescriptor

    init() throws(SheenError) {
        let number = try systemCall("cannot make a descriptor for waking the loop") {
            eventfd(0, Int32(EFD_CLOEXEC | EFD_NONBLOCK))
        }
        descriptor = FileDescriptor(owning: number, name: "the loop's bell")
    }

    func ring() { eventfd_write(descriptor.number, 1) }

    func silence() {
        var count: eventfd_t = 0
        eventfd_read(descriptor.number, &count)
    }
}
