import SheenRaster

/// Buffers that take turns on the screen, each with its own record of what it has missed.
struct Swapchain {
    private(set) var buffers: [Framebuffer]
    /// The index of the buffer to draw in next.
    private(set) var backIndex: Int = 0

    init(_ surfaces: [Surface]) { buffers = surfaces.map { Framebuffer($0) } }

    var back: Framebuffer { buffers[backIndex] }
    /// The index of the buffer on screen. With a single buffer, it equals ``backIndex``.
    var frontIndex: Int { (backIndex + buffers.count - 1) % buffers.count }

    var front: Framebuffer { buffers[frontIndex] }

    /// Copies into the back buffer what it has missed. That reads video memory, so it is not for every frame.
    mutating func catchUp() {
        for rect in back.stale { back.surface.copy(rect, from: front.surface) }
        buffers[backIndex].stale = Region()
    }

    /// Records that the back buffer now holds the newest frame.
    mutating func didDraw(damage: Region) {
        for index in buffers.indices { buffers[index].stale.add(damage) }
        buffers[backIndex].stale = Region()
    }

    /// Records that the back buffer has gone to the screen.
    mutating func swap() { backIndex = (backIndex + 1) % buffers.count }

    mutating func keepOnlyFront() {
        buffers = [buffers[frontIndex]]
        backIndex = 0
    }

    /// Records that someone else may have drawn in the buffers.
    mutating func invalidate() { buffers = buffers.map { Framebuffer($0.surface) } }
}
