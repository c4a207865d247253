import SheenBase
import SheenRaster

/// Puts framebuffers on one route: with atomic commits, or with the legacy calls where those are missing or refused.
struct Pipeline {
    let card: any Card
    let route: Route
    let mode: VideoMode
    private var isAtomic: Bool
    /// Kept between frames, so that a flip allocates nothing.
    private var changes: [PropertyChange] = []

    init(card: any Card, route: Route, mode: VideoMode) {
        self.card = card
        self.route = route
        self.mode = mode
        self.isAtomic = card.isAtomic && route.plane != nil
    }

    /// Sets the whole route up, whatever its last owner left. It blocks, and no event follows.
    /// - Returns: Whether that may have taken a modeset.
    mutating func light(with framebuffer: FramebufferID) throws(SheenError) -> Bool {
        if isAtomic, let plane = route.plane {
            do {
                return try lightAtomically(with: framebuffer, on: plane)
            } catch {
                // Fall back to the legacy call, which also takes the CRTC away from other connectors, as the commit may
                // have needed.
                guard error.code == .invalidArgument else { throw error }
            }
        }
        try card.setCrtc(route.crtc.id, showing: framebuffer, on: route.connector.id, mode: mode)
        return true
    }

    /// Asks for a flip. The event that follows carries the token.
    mutating func flip(to framebuffer: FramebufferID, damage: Region, token: UInt32) throws(SheenError) {
        if isAtomic, let plane = route.plane {
            // Without the blob, the driver takes the whole buffer as damaged.
            let clips: BlobID? =
                plane.properties["FB_DAMAGE_CLIPS"] == nil || damage.isEmpty ? nil : try? blob(of: damage)
            defer { if let clips { card.destroy(clips) } }
            changes.removeAll(keepingCapacity: true)
            set(plane.id, plane.properties["FB_ID"], framebuffer.number)
            set(plane.id, plane.properties["FB_DAMAGE_CLIPS"], clips?.number ?? 0)
            do {
                return try card.commit(changes, .flip(token: token))
            } catch {
                guard error.code == .invalidArgument else { throw error }
                isAtomic = false
            }
        }
        try card.flip(route.crtc.id, to: framebuffer, token: token)
    }

    private mutating func lightAtomically(with framebuffer: FramebufferID, on plane: ScanoutPlane) throws(SheenError)
        -> Bool
    {
        let modeBlob: BlobID = try mode.bytes.withUnsafeBufferPointer { bytes throws(SheenError) in
            try card.createBlob(UnsafeRawBufferPointer(bytes))
        }
        defer { card.destroy(modeBlob) }
        let crtc: UInt32 = route.crtc.id.number
        let width = UInt32(mode.size.width)
        let height = UInt32(mode.size.height)
        changes = []
        set(route.connector.id, route.connector.properties["CRTC_ID"], crtc)
        set(route.connector.id, route.connector.properties["link-status"], 0)
        set(route.crtc.id, route.crtc.properties["MODE_ID"], modeBlob.number)
        set(route.crtc.id, route.crtc.properties["ACTIVE"], 1)
        // The source rectangle is 16.16 fixed point.
        let geometry: [(String, UInt32)] = [
            ("FB_ID", framebuffer.number), ("CRTC_ID", crtc), ("rotation", route.planeRotation.value),
            ("SRC_X", 0), ("SRC_Y", 0), ("SRC_W", width << 16), ("SRC_H", height << 16),
            ("CRTC_X", 0), ("CRTC_Y", 0), ("CRTC_W", width), ("CRTC_H", height),
        ]
        for (name, value) in geometry { set(plane.id, plane.properties[name], value) }
        // A night light or a fade that the last owner left would tint the picture. A blob of 0 means none.
        reset(["GAMMA_LUT", "DEGAMMA_LUT", "CTM"], of: route.crtc.id, route.crtc.properties, to: 0)
        reset(["HDR_OUTPUT_METADATA", "Colorspace"], of: route.connector.id, route.connector.properties, to: 0)
        reset(["alpha"], of: plane.id, plane.properties, to: 0xFFFF)
        // With the leftover planes off, the order of the planes does not matter.
        for leftover in route.leftovers {
            set(leftover.id, leftover.properties["FB_ID"], 0)
            set(leftover.id, leftover.properties["CRTC_ID"], 0)
        }
        do {
            // A refused commit changes nothing, so this also tests whether the screen can be spared a modeset.
            try card.commit(changes, .setUp(allowingModeset: false))
            return false
        } catch {
            guard error.code == .invalidArgument else { throw error }
            try card.commit(changes, .setUp(allowingModeset: true))
            return true
        }
    }

    private mutating func set<Tag>(_ object: ObjectID<Tag>, _ property: Property?, _ value: UInt32) {
        if let property {
            changes.append(PropertyChange(object: object.number, property: property.id, value: UInt64(value)))
        }
    }

    /// Sets only the named properties that differ from the value, since some drivers do a modeset for any write.
    private mutating func reset<Tag>(
        _ names: [String], of object: ObjectID<Tag>, _ properties: [Property], to value: UInt32
    ) {
        for name in names where properties[name]?.value != UInt64(value) { set(object, properties[name], value) }
    }

    private func blob(of damage: Region) throws(SheenError) -> BlobID {
        let bytes = damage.count * MemoryLayout<SIMD4<Int32>>.size
        let blob = withUnsafeTemporaryAllocation(byteCount: bytes, alignment: 16) { clips in
            for (index, block) in damage.enumerated() {
                let edges = SIMD4(Int32(block.minX), Int32(block.minY), Int32(block.maxX), Int32(block.maxY))
                clips.storeBytes(
                    of: edges, toByteOffset: index * MemoryLayout<SIMD4<Int32>>.size, as: SIMD4<Int32>.self)
            }
            return Result { () throws(SheenError) in try card.createBlob(UnsafeRawBufferPointer(clips)) }
        }
        return try blob.get()
    }
}
