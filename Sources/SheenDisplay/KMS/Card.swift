import SheenBase
import SheenRaster
import SheenSystem
import SheenValues

/// The number of a KMS object. The tag keeps one kind from being passed as another.
package struct ObjectID<Tag>: Equatable, Sendable {
    package let number: UInt32

    /// Nil for 0, which means none.
    package init?(_ number: UInt32) {
        guard number != 0 else { return nil }
        self.number = number
    }
}

package typealias ConnectorID = ObjectID<Connector>
package typealias CrtcID = ObjectID<Crtc>
package typealias PlaneID = ObjectID<ScanoutPlane>
package typealias FramebufferID = ObjectID<Framebuffer>
package typealias BlobID = ObjectID<[UInt8]>

package struct VideoMode: Equatable {
    package var size: PixelSize
    package var refreshRate: Double
    package var isPreferred: Bool
    /// Whether `video=` on the kernel's command line asks for it.
    package var isUserDefined: Bool = false
    /// The kernel's `drm_mode_modeinfo`.
    package var bytes: [UInt8]

    package init(size: PixelSize, refreshRate: Double, isPreferred: Bool, bytes: [UInt8]) {
        self.size = size
        self.refreshRate = refreshRate
        self.isPreferred = isPreferred
        self.bytes = bytes
    }

    /// Whether switching between the modes leaves the signal as it is: the clock and the ten timings are the same.
    func hasTiming(of other: VideoMode) -> Bool { bytes.prefix(24) == other.bytes.prefix(24) }

    var text: String { "\(size.text)@\(Int(rounding: refreshRate))" }
}

package struct Property {
    package var id: UInt32
    package var name: String
    package var value: UInt64
    /// For an enumeration, the name of its value.
    package var choice: String?

    package init(id: UInt32, name: String, value: UInt64, choice: String? = nil) {
        self.id = id
        self.name = name
        self.value = value
        self.choice = choice
    }
}

extension [Property] {
    subscript(name: String) -> Property? { first { $0.name == name } }
}

package struct Connector {
    package enum Status: String {
        case connected, disconnected, unknown
    }

    package var id: ConnectorID
    package var name: String
    package var status: Status = .disconnected
    package var modes: [VideoMode] = []
    package var possibleCrtcs: [CrtcID] = []
    package var currentCrtc: CrtcID?
    package var properties: [Property] = []
    /// The size of its screen, if that is known.
    package var millimetres: Size?

    package init(id: ConnectorID, name: String) {
        self.id = id
        self.name = name
    }
}

package struct Crtc {
    package var id: CrtcID
    /// The current mode, or nil while the CRTC is off.
    package var mode: VideoMode?
    package var framebuffer: FramebufferID?
    package var properties: [Property] = []

    package init(id: CrtcID) { self.id = id }
}

package struct ScanoutPlane {
    package var id: PlaneID
    package var possibleCrtcs: [CrtcID] = []
    package var currentCrtc: CrtcID?
    package var formats: [PixelFormat] = []
    /// DRM's codes for all of its formats, also those that Sheen cannot draw in.
    package var formatCodes: [UInt32] = []
    package var properties: [Property] = []

    package init(id: PlaneID) { self.id = id }

    var isPrimary: Bool { properties["type"]?.choice == "Primary" }
    var isCursor: Bool { properties["type"]?.choice == "Cursor" }

    /// Whether the plane has only one-bit formats, apart from XRGB8888, which every driver emulates.
    var isOneBit: Bool {
        let own = formatCodes.filter { $0 != PixelFormat.xrgb8888.fourCC }
        return !own.isEmpty && own.allSatisfy { code in ["R1  ", "C1  ", "D1  "].contains { $0.fourCC == code } }
    }
}

/// What a plane is showing, and where.
package struct Scanout {
    package let framebuffer: FramebufferID
    package let crtc: CrtcID

    package init(_ framebuffer: FramebufferID, on crtc: CrtcID) {
        self.framebuffer = framebuffer
        self.crtc = crtc
    }
}

/// A card's objects at one moment.
package struct Topology {
    package var connectors: [Connector] = []
    package var crtcs: [Crtc] = []
    package var planes: [ScanoutPlane] = []
    package var prefersSixteenBits: Bool = false

    package init() {}
}

package struct DumbBuffer {
    package var handle: UInt32
    package var pitch: Int
    package var byteCount: Int

    package init(handle: UInt32, pitch: Int, byteCount: Int) {
        self.handle = handle
        self.pitch = pitch
        self.byteCount = byteCount
    }
}

package struct PropertyChange {
    package let object: UInt32
    package let property: UInt32
    package let value: UInt64
}

package enum Commit: Equatable {
    /// Blocks until it is done.
    case setUp(allowingModeset: Bool)
    /// Returns at once. An event with the same token follows.
    case flip(token: UInt32)
}

/// An open KMS device: the seam between the back end and libdrm. Events are read from its descriptor.
package protocol Card: AnyObject {
    var descriptor: FileDescriptor { get }
    var driverName: String { get }
    var isAtomic: Bool { get }
    var isMaster: Bool { get }

    func becomeMaster() throws(SheenError)
    func dropMaster() throws(SheenError)
    /// Reads the card's objects. Probing asks the monitors afresh, which is slow and needs master.
    func topology(probing: Bool) throws(SheenError) -> Topology
    /// What a plane is showing, or nil while it is off.
    func scanout(of plane: PlaneID) throws(SheenError) -> Scanout?

    func createBuffer(size: PixelSize, format: PixelFormat) throws(SheenError) -> DumbBuffer
    func map(_ buffer: DumbBuffer) throws(SheenError) -> Mapping
    func destroy(_ buffer: DumbBuffer)
    func addFramebuffer(_ buffer: DumbBuffer, size: PixelSize, format: PixelFormat) throws(SheenError) -> FramebufferID
    func remove(_ framebuffer: FramebufferID)

    func createBlob(_ bytes: UnsafeRawBufferPointer) throws(SheenError) -> BlobID
    func destroy(_ blob: BlobID)
    func commit(_ changes: [PropertyChange], _ kind: Commit) throws(SheenError)

    func setCrtc(_ crtc: CrtcID, showing framebuffer: FramebufferID, on connector: ConnectorID, mode: VideoMode)
        throws(SheenError)
    func set(_ property: Property, of connector: ConnectorID, to value: UInt64) throws(SheenError)
    func set(_ property: Property, ofPlane plane: PlaneID, to value: UInt64) throws(SheenError)
    func disable(_ crtc: CrtcID) throws(SheenError)
    func flip(_ crtc: CrtcID, to framebuffer: FramebufferID, token: UInt32) throws(SheenError)
    func markDirty(_ framebuffer: FramebufferID, _ damage: Region) throws(SheenError)
}

extension Card {
    /// Tries to become master. Returns false if another program is master.
    func takeIfFree() throws(SheenError) -> Bool {
        do {
            try becomeMaster()
            return true
        } catch {
            // Older kernels, such as 5.4, return EINVAL for a card that has another master.
            if error.code == .busy || error.code == .invalidArgument { return false }
            // Those kernels also refuse everyone but root, even a process that became master by opening the card.
            guard error.code == .permissionDenied, isMaster else { throw error }
            return true
        }
    }
}

package protocol CardOpener: AnyObject {
    func openCard(_ path: String) throws(SheenError) -> any Card
}
