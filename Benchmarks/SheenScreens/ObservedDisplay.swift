import Sheen

/// A display in memory that tells of each frame that it is given.
final class ObservedDisplay: Display {
    var onPresent: (() -> Void)?
    var onReady: (() -> Void)?
    private let memory: MemoryDisplay

    init(_ memory: MemoryDisplay) { self.memory = memory }

    var info: DisplayInfo { memory.info }
    var events: DisplayEvents? { memory.events }
    var needsFrame: Bool { memory.needsFrame }

    func nextBuffer() -> Framebuffer? { memory.nextBuffer() }

    func present(damage: Region) {
        memory.present(damage: damage)
        onPresent?()
    }
}
