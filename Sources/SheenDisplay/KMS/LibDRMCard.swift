internal import CDRM
import SheenBase
import SheenRaster
import SheenSystem
import SheenValues

final class LibDRM: CardOpener {
    private let hardware: any Hardware

    init(on hardware: any Hardware) { self.hardware = hardware }

    /// Opening makes this process master if nobody else is.
    func openCard(_ path: String) throws(SheenError) -> any Card { LibDRMCard(try hardware.open(path).descriptor) }
}

/// A real card, through libdrm. It translates, and decides nothing.
final class LibDRMCard: Card {
    let descriptor: FileDescriptor
    let isAtomic: Bool

    private var fd: Int32 { descriptor.number }

    init(_ descriptor: FileDescriptor) {
        self.descriptor = descriptor
        drmSetClientCap(descriptor.number, UInt64(DRM_CLIENT_CAP_UNIVERSAL_PLANES), 1)
        isAtomic = drmSetClientCap(descriptor.number, UInt64(DRM_CLIENT_CAP_ATOMIC), 1) == 0
    }

    var driverName: String {
        guard let version = drmGetVersion(fd) else { return "unknown" }
        defer { drmFreeVersion(version) }
        return version.pointee.name.map { String(cString: $0) } ?? "unknown"
    }

    var isMaster: Bool { drmIsMaster(fd) != 0 }

    func becomeMaster() throws(SheenError) { try call("become DRM master") { drmSetMaster(fd) } }
    func dropMaster() throws(SheenError) { try call("drop DRM master") { drmDropMaster(fd) } }

    func scanout(of plane: PlaneID) throws(SheenError) -> Scanout? {
        try fetch("read a plane", drmModeGetPlane(fd, plane.number), drmModeFreePlane) {
            guard let framebuffer = FramebufferID($0.fb_id), let crtc = CrtcID($0.crtc_id) else { return nil }
            return Scanout(framebuffer, on: crtc)
        }
    }

    func createBuffer(size: PixelSize, format: PixelFormat) throws(SheenError) -> DumbBuffer {
        var handle: UInt32 = 0
        var pitch: UInt32 = 0
        var byteCount: UInt64 = 0
        try call("allocate \(size.text) \(format.name)") {
            drmModeCreateDumbBuffer(
                fd, UInt32(size.width), UInt32(size.height), UInt32(8 * format.bytesPerPixel), 0, &handle, &pitch,
                &byteCount)
        }
        return DumbBuffer(handle: handle, pitch: Int(clamping: pitch), byteCount: Int(clamping: byteCount))
    }

    func map(_ buffer: DumbBuffer) throws(SheenError) -> Mapping {
        var offset: UInt64 = 0
        try call("map a buffer") { drmModeMapDumbBuffer(fd, buffer.handle, &offset) }
        return try Mapping(descriptor, count: buffer.byteCount, offset: Int64(bitPattern: offset))
    }

    func destroy(_ buffer: DumbBuffer) { drmModeDestroyDumbBuffer(fd, buffer.handle) }

    func addFramebuffer(_ buffer: DumbBuffer, size: PixelSize, format: PixelFormat) throws(SheenError) -> FramebufferID
    {
        var id: UInt32 = 0
        let handles: [UInt32] = [buffer.handle, 0, 0, 0]
        let pitches: [UInt32] = [UInt32(buffer.pitch), 0, 0, 0]
        return try make("show \(size.text) \(format.name)") {
            drmModeAddFB2(
                fd, UInt32(size.width), UInt32(size.height), format.fourCC, handles, pitches, [0, 0, 0, 0], &id, 0) == 0
                ? id : 0
        }
    }

    func remove(_ framebuffer: FramebufferID) { drmModeRmFB(fd, framebuffer.number) }

    func createBlob(_ bytes: UnsafeRawBufferPointer) throws(SheenError) -> BlobID {
        var id: UInt32 = 0
        return try make("make a property blob") {
            drmModeCreatePropertyBlob(fd, bytes.baseAddress, bytes.count, &id) == 0 ? id : 0
        }
    }

    func destroy(_ blob: BlobID) { drmModeDestroyPropertyBlob(fd, blob.number) }

    func commit(_ changes: [PropertyChange], _ kind: Commit) throws(SheenError) {
        guard let request = drmModeAtomicAlloc() else { throw failure("commit") }
        defer { drmModeAtomicFree(request) }
        for change in changes {
            try call("commit") { drmModeAtomicAddProperty(request, change.object, change.property, change.value) }
        }
        let (flags, token): (Int32, UInt32) =
            switch kind {
            case .setUp(let allowingModeset): (allowingModeset ? DRM_MODE_ATOMIC_ALLOW_MODESET : 0, 0)
            case .flip(let token): (DRM_MODE_ATOMIC_NONBLOCK | DRM_MODE_PAGE_FLIP_EVENT, token)
            }
        try call("commit") {
            drmModeAtomicCommit(fd, request, UInt32(flags), UnsafeMutableRawPointer(bitPattern: UInt(token)))
        }
    }

    func setCrtc(_ crtc: CrtcID, showing framebuffer: FramebufferID, on connector: ConnectorID, mode: VideoMode)
        throws(SheenError)
    {
        var info: drmModeModeInfo = mode.bytes.withUnsafeBytes { $0.loadUnaligned(as: drmModeModeInfo.self) }
        var connector: UInt32 = connector.number
        try call("set the mode \(mode.text)") {
            drmModeSetCrtc(fd, crtc.number, framebuffer.number, 0, 0, &connector, 1, &info)
        }
        // The last owner may have left a cursor and a gamma ramp. Errors are ignored: cards that have neither refuse.
        drmModeSetCursor(fd, crtc.number, 0, 0, 0)
        // If the CRTC cannot be read, the gamma ramp stays as it is.
        let steps: Int32? = try? fetch("read a CRTC", drmModeGetCrtc(fd, crtc.number), drmModeFreeCrtc) {
            $0.gamma_size
        }
        guard let steps, steps > 1 else { return }
        var ramp: [UInt16] = (0..<steps).map { UInt16(Int64($0) * 0xFFFF / Int64(steps - 1)) }
        ramp.withUnsafeMutableBufferPointer {
            _ = drmModeCrtcSetGamma(fd, crtc.number, UInt32(steps), $0.baseAddress, $0.baseAddress, $0.baseAddress)
        }
    }

    func set(_ property: Property, of connector: ConnectorID, to value: UInt64) throws(SheenError) {
        try call("set \(property.name)") { drmModeConnectorSetProperty(fd, connector.number, property.id, value) }
    }

    func set(_ property: Property, ofPlane plane: PlaneID, to value: UInt64) throws(SheenError) {
        try call("set \(property.name)") {
            drmModeObjectSetProperty(fd, plane.number, DRM_MODE_OBJECT_PLANE, property.id, value)
        }
    }

    func disable(_ crtc: CrtcID) throws(SheenError) {
        try call("turn an output off") { drmModeSetCrtc(fd, crtc.number, 0, 0, 0, nil, 0, nil) }
    }

    func flip(_ crtc: CrtcID, to framebuffer: FramebufferID, token: UInt32) throws(SheenError) {
        try call("flip") {
            drmModePageFlip(
                fd, crtc.number, framebuffer.number, UInt32(DRM_MODE_PAGE_FLIP_EVENT),
                UnsafeMutableRawPointer(bitPattern: UInt(token)))
        }
    }

    func markDirty(_ framebuffer: FramebufferID, _ damage: Region) throws(SheenError) {
        var clips: [drmModeClip] = damage.map {
            drmModeClip(x1: UInt16($0.minX), y1: UInt16($0.minY), x2: UInt16($0.maxX), y2: UInt16($0.maxY))
        }
        try call("declare damage") { drmModeDirtyFB(fd, framebuffer.number, &clips, UInt32(damage.count)) }
    }

    /// Copies what is needed out of one of libdrm's objects, and frees it.
    func fetch<Object, Result>(
        _ action: String, _ object: @autoclosure () -> UnsafeMutablePointer<Object>?,
        _ free: (UnsafeMutablePointer<Object>?) -> Void,
        _ read: (Object) -> Result
    ) throws(SheenError) -> Result {
        guard let object = object() else { throw failure(action) }
        defer { free(object) }
        return read(object.pointee)
    }

    private func call(_ action: @autoclosure () -> String, _ body: () -> Int32) throws(SheenError) {
        try systemCall("\(descriptor.name): cannot \(action())", body)
    }

    private func make<Tag>(_ action: String, _ body: () -> UInt32) throws(SheenError) -> ObjectID<Tag> {
        guard let id = ObjectID<Tag>(body()) else { throw failure(action) }
        return id
    }

    private func failure(_ action: String) -> SheenError {
        let code: Errno = .last
        return SheenError("\(descriptor.name): cannot \(action)", code)
    }
}

extension PixelFormat {
    var fourCC: UInt32 { Self.named.first { $0.format == self }?.code.fourCC ?? 0 }
}

extension String {
    /// The number that DRM makes of a format's four characters.
    package var fourCC: UInt32 { utf8.reversed().reduce(0) { $0 << 8 | UInt32($1) } }
}
