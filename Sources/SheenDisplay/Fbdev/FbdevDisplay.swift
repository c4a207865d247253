internal import CLinux
import SheenBase
import SheenRaster
import SheenSystem

/// A framebuffer device, as it is set up. Its mode is never changed, since that blanks some panels.
final class FbdevDisplay: Display {
    let path: String
    let info: DisplayInfo
    var onReady: (() -> Void)?
    let events: DisplayEvents? = DisplayEvents()
    let handle: DisplayHandle
    private(set) var needsFrame: Bool = true
    /// Watches for a successor's picture. Nil until ``release()``.
    private(set) var watch: FramebufferWatch?

    private let device: Device
    private let environment: DisplayEnvironment
    private let geometry: FbdevGeometry
    private let memory: Mapping
    /// Set for a black-and-white device. Its surface is then the only buffer.
    private let oneBitPage: OneBitPage?
    private var swapchain: Swapchain
    /// The first row of each buffer, within the device's virtual screen.
    private var pageRows: [UInt32]
    private lazy var timer: EventLoop.Timer = EventLoop.Timer(on: environment.loop) { [unowned(unsafe) self] in
        announceReady()
    }

    init(_ path: String, environment: DisplayEnvironment) throws(SheenError) {
        self.path = path
        self.environment = environment
        self.device = try Device(path, on: environment.hardware)
        geometry = try FbdevGeometry(of: device, format: environment.options.format)
        memory = try device.driver.map(count: geometry.mappingLength, offset: 0)
        pageRows = geometry.pageRows
        var surfaces: [Surface] = []
        if let packing = geometry.oneBitPacking {
            let page = try OneBitPage(
                geometry.page(atRow: pageRows[0], in: memory), size: geometry.size, pitch: geometry.pitch,
                packing: packing)
            oneBitPage = page
            surfaces = [page.surface]
        } else {
            oneBitPage = nil
            for row in pageRows { surfaces.append(try geometry.surface(atRow: row, in: memory)) }
        }
        swapchain = Swapchain(surfaces)
        info = DisplayInfo(geometry, at: path, in: environment)
        handle = DisplayHandle(info, events: events)
        handle.begin(with: self)
    }

    deinit { handle.end() }

    var isPresent: Bool { (try? device.screenInfo()) != nil }

    /// Whether the device is still there, and laid out as it was. False if it was replaced, even at the same node.
    var isIntact: Bool {
        (try? FbdevGeometry(of: device, format: environment.options.format))?.hasLayout(of: geometry) == true
    }

    func nextBuffer() -> Framebuffer? { timer.deadline == nil && watch == nil ? swapchain.back : nil }

    func present(damage: Region) {
        guard nextBuffer() != nil else { return }
        let isFirst: Bool = needsFrame
        needsFrame = false
        if let oneBitPage { for rect in isFirst ? swapchain.back.stale : damage { oneBitPage.show(rect) } }
        swapchain.didDraw(damage: damage)
        if isFirst {
            setPowered(true)
            environment.didLight()
        }
        // Emulated fbdev may show nothing until its first pan.
        guard pageRows.count > 1 || isFirst else { return }
        do {
            try panToBack()
            // Some drivers pan at the next vertical blank, and only a blocking call would tell when that was.
            if pageRows.count > 1 { timer.fire(after: 1 / info.refreshRate) }
        } catch {
            if error.code == .noDevice { return environment.requestScan() }
            guard pageRows.count > 1 else { return }
            environment.problems.report("\(error.description); drawing on screen instead")
            pageRows = [pageRows[swapchain.frontIndex]]
            swapchain.keepOnlyFront()
            needsFrame = true
            timer.fire(after: 0)
        }
    }

    /// Blanks or unblanks the screen. Errors are ignored, since many devices cannot be turned off.
    func setPowered(_ isPowered: Bool) {
        try? device.set(FBIOBLANK, isPowered ? FB_BLANK_UNBLANK : FB_BLANK_POWERDOWN, to: "blank or unblank")
    }

    /// Stops drawing. There is no master to give up, so nothing else would keep this off a successor's picture.
    func release() {
        guard watch == nil else { return }
        timer.deadline = nil
        // Many programs draw in the first page without asking which is on screen.
        if !needsFrame && pageRows[swapchain.backIndex] < pageRows[swapchain.frontIndex] {
            swapchain.catchUp()
            do { try retrying(panToBack) } catch { environment.problems.report(error.description) }
        }
        device.driver.descriptor.flush()
        // This cannot fail: the page was checked to fit when the display was opened.
        guard let page = try? geometry.page(atRow: pageRows[swapchain.frontIndex], in: memory) else { return }
        watch = FramebufferWatch(device, page: page)
    }

    private func panToBack() throws(SheenError) {
        var variable: fb_var_screeninfo = geometry.variable
        variable.yoffset = pageRows[swapchain.backIndex]
        try device.exchange(FBIOPAN_DISPLAY, variable, to: "pan")
        swapchain.swap()
    }
}
