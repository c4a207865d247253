internal import CLinux
import SheenBase
import SheenSystem

/// Tells when another program has drawn in a framebuffer device. The kernel does not say, so it compares samples.
final class FramebufferWatch {
    /// Reading video memory is slow, so a quick check reads one sample in this many, and the next check reads others.
    private static var rounds: Int { 16 }

    private let device: Device
    private let page: FbdevPage
    /// The bytes between two samples: a prime, so that samples fall on every channel and column. It is 1 for a page as
    /// small as a one-bit device's.
    private let spacing: Int
    private let visibleRow: UInt32?
    private let samples: [UInt8]
    private var round: Int = 0

    /// Watches the page that is on screen, from how it is now.
    init(_ device: Device, page: FbdevPage) {
        self.device = device
        self.page = page
        // If the offset cannot be read, a successor is still detected by its pixels.
        visibleRow = (try? device.screenInfo())?.yoffset
        spacing = page.bytes.count <= 8192 ? 1 : 251
        samples = stride(from: 0, to: page.bytes.count, by: spacing).map { page.bytes[$0] }
    }

    /// Clears and watches a device that is off screen. Uncleared, it may hold the console's old text, or the very
    /// picture that the successor will draw.
    convenience init(clearing path: String, on hardware: any Hardware) throws(SheenError) {
        let device = try Device(path, on: hardware)
        let geometry = try FbdevGeometry(of: device, format: nil)
        let memory: Mapping = try device.driver.map(count: geometry.mappingLength, offset: 0)
        let page = try geometry.page(atRow: geometry.variable.yoffset, in: memory)
        page.bytes.initializeMemory(as: UInt8.self, repeating: 0)
        self.init(device, page: page)
    }

    func hasChanged(thoroughly: Bool) -> Bool {
        if let visibleRow, let now = try? device.screenInfo(), now.yoffset != visibleRow { return true }
        round = (round + 1) % Self.rounds
        let indices: StrideTo<Int> = stride(
            from: thoroughly ? 0 : round, to: samples.count, by: thoroughly ? 1 : Self.rounds)
        return indices.contains { page.bytes[$0 * spacing] != samples[$0] }
    }

    /// Asks the kernel to put an emulated device on its card's screens. That fails while the card has a master.
    func show() -> Bool { (try? device.exchange(FBIOPAN_DISPLAY, device.screenInfo(), to: "pan")) != nil }
}
