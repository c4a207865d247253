import Foundation
import Sheen
import Testing

/// A card whose glass, like many real ones', shows only what it has been told has changed.
final class FakeGPU {
    final class Head {
        var connector: Connector
        var mode: VideoMode?
        var shown: FramebufferID?
        /// On its overlay plane.
        var overlay: FramebufferID?
        var isPowered = true
        /// The values of properties that outlast their owner.
        var leftovers: [String: UInt64] = [:]
        /// The plane's property `rotation`, if it has one.
        var planeRotation: UInt64?
        var glass: Surface?
        var pendingFlip: (token: UInt32, old: FramebufferID?, oldBytes: [UInt8]?)?

        init(_ connector: Connector) { self.connector = connector }
    }

    static let marker: UInt8 = 0xA5

    var heads: [Head] = []
    var driverName = "fake"
    var isAtomic = true
    /// Codes of formats that Sheen cannot draw in.
    var otherFormats: [String] = []
    var formats: [PixelFormat] = [.xrgb8888]
    var padding = 0
    var memoryLimit = Int.max
    var isRenderOnly = false
    var refusesTurnedPlanes = false
    /// Whether each primary plane fits every CRTC.
    var sharesPrimaries = false
    var isGone = false
    var clearsMemoryInAModeset = false
    var confirmsFlipsAtOnce = true
    var anotherIsMaster = false
    /// What becoming master gives while another program is. Older kernels give EINVAL.
    var refusalWhileTaken = Errno.busy
    /// As for a user other than root on an older kernel, who is master only by opening a card that is free.
    var refusesToChangeMaster = false
    /// Errors for the next calls of each name.
    var faults: [String: [Errno]] = [:]
    var saboteur: Saboteur?

    weak var master: FakeCard?
    /// The open file that gets the event of a flip, master or not.
    weak var flipper: FakeCard?
    var openCount = 0
    var calls: [String] = []
    var modesets = 0
    var probes = 0
    var planesUsed: Set<UInt32> = []
    var buffers: [UInt32: Mapping] = [:]
    var framebuffers: [UInt32: Surface] = [:]
    var blobs: [UInt32: [UInt8]] = [:]
    private var lastID: UInt32 = 1000

    init(_ connectors: (name: String, width: Int, height: Int)...) {
        for (index, spec) in connectors.enumerated() {
            var connector = Connector(id: ConnectorID(UInt32(10 + index))!, name: spec.name)
            connector.possibleCrtcs = [CrtcID(UInt32(20 + index))!]
            heads.append(Head(connector))
            if spec.width > 0 { plug(index, (spec.width, spec.height)) }
        }
    }

    static func mode(_ width: Int, _ height: Int, rate: Double = 60, preferred: Bool = false) -> VideoMode {
        VideoMode(
            size: PixelSize(width: width, height: height), refreshRate: rate, isPreferred: preferred,
            bytes: Array("\(width)x\(height)".utf8))
    }

    func plug(_ head: Int, _ size: (Int, Int)?, rate: Double = 60) {
        heads[head].connector.status = size == nil ? .disconnected : .connected
        heads[head].connector.modes =
            size.map { [Self.mode(160, 120), Self.mode($0.0, $0.1, rate: rate, preferred: true)] } ?? []
    }

    func picture(_ head: Int = 0) -> Image? {
        let rotation = heads[head].planeRotation ?? 1
        let isUpsideDown = rotation & 4 != 0
        return heads[head].glass?.picture().mirrored(
            horizontally: isUpsideDown != (rotation & 16 != 0), vertically: isUpsideDown != (rotation & 32 != 0))
    }

    func confirmFlips() {
        for head in heads {
            guard let flip = head.pendingFlip else { continue }
            #expect(
                flip.oldBytes == nil || flip.old.flatMap { framebuffers[$0.number] }?.bytes == flip.oldBytes,
                "a buffer on screen was written to")
            head.pendingFlip = nil
            // An event of an unknown type comes first.
            let words: [UInt32] = [99, 12, 0, 2, 32, flip.token, 0, 0, 0, 0, 0]
            if let flipper { try? WipedBytes(words.withUnsafeBytes { Array($0) }).send(to: flipper.events) }
        }
    }

    func newID() -> UInt32 {
        lastID += 1
        return lastID
    }

    func show(_ framebuffer: FramebufferID, on head: Head, damage: [PixelRect]? = nil) {
        let source = framebuffers[framebuffer.number]!
        if damage == nil || head.glass == nil { head.glass = try! Surface(size: source.size, format: source.format) }
        let glass = head.glass!
        let depth = source.format.bytesPerPixel
        for rect in damage ?? [PixelRect(size: source.size)] {
            #expect(!rect.isEmpty)
            #expect(rect.intersection(PixelRect(size: source.size)) == rect)
            for y in rect.minY..<rect.maxY {
                let from = source.withUnsafeMutableBytes { $0.baseAddress! + y * source.pitch + rect.minX * depth }
                glass.withUnsafeMutableBytes {
                    ($0.baseAddress! + y * glass.pitch + rect.minX * depth).copyMemory(
                        from: from, byteCount: rect.width * depth)
                }
            }
        }
        head.shown = framebuffer
    }
}

/// One open file of a ``FakeGPU``.
final class FakeCard: Card {
    static let propertyNames = [
        "", "CRTC_ID", "MODE_ID", "ACTIVE", "FB_ID", "FB_DAMAGE_CLIPS", "DPMS", "GAMMA_LUT", "CTM", "alpha", "rotation",
    ]

    let gpu: FakeGPU
    let descriptor: FileDescriptor
    let events: FileDescriptor

    init(_ gpu: FakeGPU, path: String) {
        self.gpu = gpu
        (events, descriptor) = makeChannel(path)
        gpu.openCount += 1
        if gpu.master == nil && !gpu.anotherIsMaster { gpu.master = self }
    }

    deinit { gpu.openCount -= 1 }

    var driverName: String { gpu.driverName }
    var isAtomic: Bool { gpu.isAtomic }
    var isMaster: Bool { gpu.master === self }

    private func call(_ name: String, needsMaster: Bool = false) throws(SheenError) {
        gpu.calls.append(name)
        if let code = gpu.saboteur?.failure(of: name) { throw SheenError("cannot \(name)", code) }
        if gpu.isGone { throw SheenError("cannot \(name)", .noDevice) }
        if needsMaster && gpu.master !== self { throw SheenError("cannot \(name)", .permissionDenied) }
        if gpu.faults[name]?.isEmpty == false { throw SheenError("cannot \(name)", gpu.faults[name]!.removeFirst()) }
    }

    private func head(_ object: UInt32) -> FakeGPU.Head { gpu.heads[Int(object % 10)] }

    func becomeMaster() throws(SheenError) {
        // Whoever is denied this by a fault has not become master by opening the card either.
        if gpu.faults["becomeMaster"]?.first == .permissionDenied && isMaster { gpu.master = nil }
        try call("becomeMaster")
        guard !gpu.refusesToChangeMaster else { throw SheenError("cannot become master", .permissionDenied) }
        guard !gpu.anotherIsMaster, gpu.master == nil || gpu.master === self else {
            throw SheenError("cannot become master", gpu.refusalWhileTaken)
        }
        gpu.master = self
    }

    func dropMaster() throws(SheenError) {
        try call("dropMaster", needsMaster: true)
        guard !gpu.refusesToChangeMaster else { throw SheenError("cannot drop master", .permissionDenied) }
        gpu.master = nil
    }

    func topology(probing: Bool) throws(SheenError) -> Topology {
        try call("topology")
        guard !gpu.isRenderOnly else { throw SheenError("cannot list outputs", .notSupported) }
        if probing { gpu.probes += 1 }
        var topology = Topology()
        for (index, head) in gpu.heads.enumerated() {
            let properties = Self.propertyNames.enumerated().dropFirst().dropLast().map {
                Property(id: UInt32($0), name: $1, value: head.leftovers[$1] ?? ($1 == "alpha" ? 0xFFFF : 0))
            }
            var connector = head.connector
            var crtc = Crtc(id: head.connector.possibleCrtcs[0])
            var plane = ScanoutPlane(id: PlaneID(UInt32(30 + index))!)
            connector.currentCrtc = head.mode == nil ? nil : crtc.id
            connector.properties += properties
            crtc.mode = head.mode
            crtc.framebuffer = head.shown
            crtc.properties = properties
            plane.possibleCrtcs = [crtc.id]
            plane.formats = gpu.formats
            if gpu.sharesPrimaries { plane.possibleCrtcs = gpu.heads.map { $0.connector.possibleCrtcs[0] } }
            plane.properties = properties + [Property(id: 99, name: "type", value: 1, choice: "Primary")]
            plane.formatCodes =
                gpu.formats.map(\.name).map { name in
                    PixelFormat.named.first { $0.name == name }!.code.fourCC
                } + gpu.otherFormats.map(\.fourCC)
            if let value = head.planeRotation {
                plane.properties.append(
                    Property(id: UInt32(Self.propertyNames.count - 1), name: "rotation", value: value))
            }
            topology.connectors.append(connector)
            topology.crtcs.append(crtc)
            topology.planes += [plane, ScanoutPlane(id: PlaneID(UInt32(40 + index))!)]
        }
        return topology
    }

    func scanout(of plane: PlaneID) throws(SheenError) -> Scanout? {
        try call("scanout")
        let head = head(plane.number)
        return (plane.number < 40 ? head.shown : head.overlay).map { Scanout($0, on: head.connector.possibleCrtcs[0]) }
    }

    func set(_ property: Property, of connector: ConnectorID, to value: UInt64) throws(SheenError) {
        try call("set " + property.name, needsMaster: true)
        head(connector.number).isPowered = value == 0
    }

    func set(_ property: Property, ofPlane plane: PlaneID, to value: UInt64) throws(SheenError) {
        try call("set " + property.name, needsMaster: true)
        head(plane.number).planeRotation = value
    }

    func createBuffer(size: PixelSize, format: PixelFormat) throws(SheenError) -> DumbBuffer {
        try call("createBuffer")
        let pitch = size.width * format.bytesPerPixel + gpu.padding
        let buffer = DumbBuffer(handle: gpu.newID(), pitch: pitch, byteCount: pitch * size.height + 64)
        guard gpu.buffers.values.reduce(buffer.byteCount, { $0 + $1.bytes.count }) <= gpu.memoryLimit else {
            throw SheenError("cannot allocate", .noMemory)
        }
        gpu.buffers[buffer.handle] = try Mapping(zeroedBytes: buffer.byteCount)
        gpu.buffers[buffer.handle]!.bytes.initializeMemory(as: UInt8.self, repeating: FakeGPU.marker)
        return buffer
    }

    func map(_ buffer: DumbBuffer) throws(SheenError) -> Mapping {
        try call("map")
        return gpu.buffers[buffer.handle]!
    }

    func destroy(_ buffer: DumbBuffer) { gpu.buffers[buffer.handle] = nil }

    func addFramebuffer(_ buffer: DumbBuffer, size: PixelSize, format: PixelFormat) throws(SheenError) -> FramebufferID
    {
        try call("addFramebuffer")
        let id = gpu.newID()
        gpu.framebuffers[id] = try Surface(gpu.buffers[buffer.handle]!, size: size, format: format, pitch: buffer.pitch)
        return FramebufferID(id)!
    }

    func remove(_ framebuffer: FramebufferID) {
        gpu.framebuffers[framebuffer.number] = nil
        for head in gpu.heads where head.shown == framebuffer {
            head.shown = nil
            head.glass = nil
            head.mode = nil
            head.pendingFlip = nil
        }
    }

    func createBlob(_ bytes: UnsafeRawBufferPointer) throws(SheenError) -> BlobID {
        try call("createBlob")
        let id = gpu.newID()
        gpu.blobs[id] = Array(bytes)
        return BlobID(id)!
    }

    func destroy(_ blob: BlobID) { gpu.blobs[blob.number] = nil }

    func commit(_ changes: [PropertyChange], _ kind: Commit) throws(SheenError) {
        func value(_ name: String) -> UInt32 {
            UInt32(changes.first { Self.propertyNames[Int($0.property)] == name }?.value ?? 0)
        }
        let head = head(changes[0].object)
        let framebuffer = FramebufferID(value("FB_ID"))!
        switch kind {
        case .flip(let token):
            let clips = gpu.blobs[value("FB_DAMAGE_CLIPS")]?.withUnsafeBytes {
                $0.bindMemory(to: Int32.self).map(Int.init)
            }
            let damage = clips.map { c in
                stride(from: 0, to: c.count, by: 4).map {
                    PixelRect(minX: c[$0], minY: c[$0 + 1], maxX: c[$0 + 2], maxY: c[$0 + 3])
                }
            }
            try flip(head, to: framebuffer, damage: damage, token: token)
        case .setUp(let allowingModeset):
            let mode = head.connector.modes.first { $0.bytes == gpu.blobs[value("MODE_ID")] }!
            guard allowingModeset || !needsModeset(head, mode) else {
                throw SheenError("cannot commit", .invalidArgument)
            }
            try light(head, framebuffer, mode, name: "commit")
            for change in changes {
                let name = Self.propertyNames[Int(change.property)]
                if head.leftovers[name] != nil { head.leftovers[name] = change.value }
                if name == "rotation" { head.planeRotation = change.value }
                if name == "FB_ID" { gpu.planesUsed.insert(change.object) }
            }
        }
    }

    func setCrtc(_ crtc: CrtcID, showing framebuffer: FramebufferID, on connector: ConnectorID, mode: VideoMode)
        throws(SheenError)
    {
        try light(head(crtc.number), framebuffer, mode, name: "setCrtc")
    }

    func disable(_ crtc: CrtcID) throws(SheenError) {
        try call("disable", needsMaster: true)
        let head = head(crtc.number)
        head.shown = nil
        head.glass = nil
        head.mode = nil
        head.pendingFlip = nil
    }

    func flip(_ crtc: CrtcID, to framebuffer: FramebufferID, token: UInt32) throws(SheenError) {
        try flip(head(crtc.number), to: framebuffer, damage: nil, token: token)
    }

    func markDirty(_ framebuffer: FramebufferID, _ damage: Region) throws(SheenError) {
        try call("markDirty", needsMaster: true)
        for head in gpu.heads where head.shown == framebuffer { gpu.show(framebuffer, on: head, damage: Array(damage)) }
    }

    private func needsModeset(_ head: FakeGPU.Head, _ mode: VideoMode) -> Bool {
        head.mode?.bytes != mode.bytes || head.connector.properties.contains { $0.choice == "Bad" }
    }

    private func light(_ head: FakeGPU.Head, _ framebuffer: FramebufferID, _ mode: VideoMode, name: String)
        throws(SheenError)
    {
        try call(name, needsMaster: true)
        guard !gpu.refusesTurnedPlanes || head.planeRotation == 1 else {
            throw SheenError("cannot \(name)", .invalidArgument)
        }
        if needsModeset(head, mode) {
            gpu.modesets += 1
            for memory in gpu.buffers.values where gpu.clearsMemoryInAModeset {
                memory.bytes.initializeMemory(as: UInt8.self, repeating: 0)
            }
        }
        head.connector.properties.removeAll { $0.choice == "Bad" }
        head.mode = mode
        head.pendingFlip = nil
        head.isPowered = true
        gpu.show(framebuffer, on: head)
    }

    private func flip(_ head: FakeGPU.Head, to framebuffer: FramebufferID, damage: [PixelRect]?, token: UInt32)
        throws(SheenError)
    {
        try call("flip", needsMaster: true)
        guard head.pendingFlip == nil, let old = head.shown else { throw SheenError("cannot flip", .busy) }
        #expect(old != framebuffer, "a frame was drawn in the buffer on screen")
        gpu.flipper = self
        head.pendingFlip = (token, old, gpu.confirmsFlipsAtOnce ? nil : gpu.framebuffers[old.number]?.bytes)
        gpu.show(framebuffer, on: head, damage: damage)
        if gpu.confirmsFlipsAtOnce { gpu.confirmFlips() }
    }
}
