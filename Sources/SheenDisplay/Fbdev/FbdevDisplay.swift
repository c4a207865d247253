internal import CLinux

/// A framebuffer device, as it is set up. Its mode is never changed, since that blanks some panels.
final class FbdevDisplay: Display {
    let path: String
    let info: DisplayInfo
    var onReady: (() -> Void)?
    private(set) var needsFrame: Bool = true

    private let device: Device
    private let environment: DisplayEnvironment
    private let geometry: FbdevGeometry
    private var swapchain: Swapchain
    /// The first row of each buffer, within the device's virtual screen.
    private var pageRows: [UInt32]
    private var fingerprintAtRelease: UInt64?
    private lazy var timer: EventLoop.Timer = EventLoop.Timer(on: environment.loop) { [unowned(unsafe) self] in
        onReady?()
    }

    init(_ path: String, environment: DisplayEnvironment) throws(SheenError) {
        (self.path, self.environment, self.device) = (path, environment, try Device(path, on: environment.hardware))
        geometry = try FbdevGeometry(of: device, format: environment.options.format)
        let memory: Mapping = try device.driver.map(count: geometry.mappingLength, offset: 0)
        pageRows = geometry.pageRows
        var surfaces: [Surface] = []
        for row in pageRows {
            surfaces.append(
                try Surface(
                    memory, offset: geometry.offset(ofRow: row), size: geometry.size, format: geometry.format,
                    pitch: geometry.pitch))
        }
        swapchain = Swapchain(surfaces)
        info = DisplayInfo(
            name: path.pieces(separatedBy: "/").last ?? path, backend: "fbdev", size: geometry.size,
            format: geometry.format,
            rotation: environment.rotation(ofPanel: .upright))
    }

    /// Whether the device is still there, and laid out as it was. A replaced one fails even though its node is back.
    var isIntact: Bool {
        (try? FbdevGeometry(of: device, format: environment.options.format))?.hasLayout(of: geometry) == true
    }

    func nextBuffer() -> Framebuffer? { timer.deadline == nil && fingerprintAtRelease == nil ? swapchain.back : nil }

    func present(damage: Region) {
        guard nextBuffer() != nil else { return }
        let isFirst: Bool = needsFrame
        needsFrame = false
        swapchain.didDraw(damage: damage)
        if isFirst { try? device.set(FBIOBLANK, FB_BLANK_UNBLANK, to: "unblank") }
        // Emulated fbdev may show nothing until its first pan.
        guard pageRows.count > 1 || isFirst else { return }
        var variable: fb_var_screeninfo = geometry.variable
        variable.yoffset = pageRows[swapchain.backIndex]
        do {
            try device.exchange(FBIOPAN_DISPLAY, variable, to: "pan")
            swapchain.swap()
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

    /// Stops drawing. There is no master to give up, so nothing else would keep this off a successor's picture.
    func release() {
        guard fingerprintAtRelease == nil else { return }
        device.driver.descriptor.flush()
        (fingerprintAtRelease, timer.deadline) = (fingerprint, nil)
    }

    /// Whether someone else has drawn since ``release()``.
    var hasSuccessor: Bool { fingerprintAtRelease.map { $0 != fingerprint } ?? false }

    /// Of the visible page's place and a sample of its bytes. This is the only time that the memory is read.
    private var fingerprint: UInt64 {
        let visibleRow: UInt32 = (try? FbdevGeometry(of: device, format: info.format))?.variable.yoffset ?? 0
        return swapchain.buffers[swapchain.frontIndex].surface.withUnsafeMutableBytes { bytes in
            stride(from: 0, to: bytes.count, by: 251).reduce(UInt64(visibleRow)) { $0 &* 31 &+ UInt64(bytes[$1]) }
        }
    }
}
