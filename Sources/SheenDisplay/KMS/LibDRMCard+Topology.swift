internal import CDRM
import SheenBase
import SheenRaster
import SheenValues

extension LibDRMCard {
    func topology(probing: Bool) throws(SheenError) -> Topology {
        let fd: Int32 = descriptor.number
        let (crtcs, connectors): ([CrtcID], [ConnectorID]) = try fetch(
            "list outputs", drmModeGetResources(fd), drmModeFreeResources
        ) {
            (Self.ids($0.crtcs, $0.count_crtcs), Self.ids($0.connectors, $0.count_connectors))
        }
        guard capability(DRM_CAP_DUMB_BUFFER) != 0 else {
            throw SheenError("\(descriptor.name): cannot make dumb buffers", .notSupported)
        }
        let planes: [PlaneID] = try fetch("list planes", drmModeGetPlaneResources(fd), drmModeFreePlaneResources) {
            Self.ids($0.planes, $0.count_planes)
        }

        var topology = Topology()
        topology.prefersSixteenBits = capability(DRM_CAP_DUMB_PREFERRED_DEPTH) == 16
        for id in crtcs { topology.crtcs.append(try crtc(id)) }
        for id in planes { topology.planes.append(try plane(id, crtcs: crtcs)) }
        for id in connectors {
            do {
                topology.connectors.append(try connector(id, crtcs: crtcs, probing: probing))
            } catch {
                // A DisplayPort hub's connectors can go at any moment.
                if error.code != .notFound { throw error }
            }
        }
        return topology
    }

    private func crtc(_ id: CrtcID) throws(SheenError) -> Crtc {
        var crtc = Crtc(id: id)
        try fetch("read a CRTC", drmModeGetCrtc(descriptor.number, id.number), drmModeFreeCrtc) {
            crtc.mode = $0.mode_valid != 0 ? Self.mode($0.mode) : nil
            crtc.framebuffer = FramebufferID($0.buffer_id)
        }
        crtc.properties = try properties(of: id.number)
        return crtc
    }

    private func plane(_ id: PlaneID, crtcs: [CrtcID]) throws(SheenError) -> ScanoutPlane {
        var plane = ScanoutPlane(id: id)
        try fetch("read a plane", drmModeGetPlane(descriptor.number, id.number), drmModeFreePlane) {
            let codes: [UInt32] = Self.array($0.formats, $0.count_formats)
            plane.formats = PixelFormat.named.map { $0.format }.filter { codes.contains($0.fourCC) }
            plane.formatCodes = codes
            plane.possibleCrtcs = Self.members(of: crtcs, in: $0.possible_crtcs)
            plane.currentCrtc = CrtcID($0.crtc_id)
        }
        plane.properties = try properties(of: id.number)
        return plane
    }

    private func connector(_ id: ConnectorID, crtcs: [CrtcID], probing: Bool) throws(SheenError) -> Connector {
        let fd: Int32 = descriptor.number
        var connector = Connector(id: id, name: "")
        let (encoders, currentEncoder): ([UInt32], UInt32) = try fetch(
            "read a connector",
            probing ? drmModeGetConnector(fd, id.number) : drmModeGetConnectorCurrent(fd, id.number),
            drmModeFreeConnector
        ) {
            let type: String = drmModeGetConnectorTypeName($0.connector_type).map { String(cString: $0) } ?? "Unknown"
            connector.name = "\(type)-\($0.connector_type_id)"
            connector.status =
                $0.connection == DRM_MODE_CONNECTED
                ? .connected : $0.connection == DRM_MODE_DISCONNECTED ? .disconnected : .unknown
            connector.modes = Self.array($0.modes, $0.count_modes).map(Self.mode)
            if $0.mmWidth > 0 && $0.mmHeight > 0 {
                connector.millimetres = Size(width: Double($0.mmWidth), height: Double($0.mmHeight))
            }
            return (Self.array($0.encoders, $0.count_encoders), $0.encoder_id)
        }
        var possible: UInt32 = 0
        for encoder in encoders {
            try fetch("read an encoder", drmModeGetEncoder(fd, encoder), drmModeFreeEncoder) {
                possible |= $0.possible_crtcs
                if encoder == currentEncoder { connector.currentCrtc = CrtcID($0.crtc_id) }
            }
        }
        connector.possibleCrtcs = Self.members(of: crtcs, in: possible)
        connector.properties = try properties(of: id.number)
        return connector
    }

    private func properties(of object: UInt32) throws(SheenError) -> [Property] {
        let fd: Int32 = descriptor.number
        let pairs: [(UInt32, UInt64)] = try fetch(
            "list properties", drmModeObjectGetProperties(fd, object, UInt32(DRM_MODE_OBJECT_ANY)),
            drmModeFreeObjectProperties
        ) {
            Array(zip(Self.array($0.props, $0.count_props), Self.array($0.prop_values, $0.count_props)))
        }
        var properties: [Property] = []
        for (id, value) in pairs {
            try fetch("read a property", drmModeGetProperty(fd, id), drmModeFreeProperty) {
                let choice: String? = Self.array($0.enums, $0.count_enums).first { $0.value == value }.map {
                    String(cArray: $0.name)
                }
                properties.append(Property(id: id, name: String(cArray: $0.name), value: value, choice: choice))
            }
        }
        return properties
    }

    private func capability(_ which: Int32) -> UInt64 {
        var value: UInt64 = 0
        drmGetCap(descriptor.number, UInt64(which), &value)
        return value
    }

    private static func mode(_ info: drmModeModeInfo) -> VideoMode {
        let fields: Double = info.flags & UInt32(DRM_MODE_FLAG_INTERLACE) != 0 ? 2 : 1
        var mode = VideoMode(
            size: PixelSize(width: Int(info.hdisplay), height: Int(info.vdisplay)),
            refreshRate: fields * Double(info.clock) * 1000 / max(1, Double(info.htotal) * Double(info.vtotal)),
            isPreferred: info.type & UInt32(DRM_MODE_TYPE_PREFERRED) != 0,
            bytes: withUnsafeBytes(of: info) { Array($0) })
        mode.isUserDefined = info.type & UInt32(DRM_MODE_TYPE_USERDEF) != 0
        return mode
    }

    /// The bits stand for positions in the list of CRTCs, not for their numbers.
    private static func members(of crtcs: [CrtcID], in bits: UInt32) -> [CrtcID] {
        crtcs.indices.filter { (bits >> $0) & 1 != 0 }.map { crtcs[$0] }
    }

    private static func array<Element>(_ start: UnsafeMutablePointer<Element>?, _ count: some BinaryInteger)
        -> [Element]
    {
        Array(UnsafeBufferPointer(start: start, count: start == nil ? 0 : Int(count)))
    }

    private static func ids<Tag>(_ start: UnsafeMutablePointer<UInt32>?, _ count: some BinaryInteger) -> [ObjectID<Tag>]
    {
        array(start, count).compactMap { ObjectID($0) }
    }
}
