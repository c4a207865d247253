internal import CLinux

/// Where a framebuffer device keeps its pixels, and in what form.
struct FbdevGeometry {
    let fixed: fb_fix_screeninfo
    let variable: fb_var_screeninfo
    let format: PixelFormat

    /// Throws, naming the reason, unless the device has packed true-colour pixels.
    init(of device: Device, format override: PixelFormat?) throws(SheenError) {
        let fixed: fb_fix_screeninfo = try device.exchange(
            FBIOGET_FSCREENINFO, fb_fix_screeninfo(), to: "read its layout")
        let variable: fb_var_screeninfo = try device.screenInfo()
        self.fixed = fixed
        self.variable = variable
        func refusal(_ kind: String) -> SheenError {
            SheenError(
                "\(device.path) (\(String(cArray: fixed.id))) is \(kind); Sheen needs true colour at 16, 24 or 32 bits")
        }
        guard fixed.type == FB_TYPE_PACKED_PIXELS else { throw refusal("a planar or text device") }
        guard fixed.visual == FB_VISUAL_TRUECOLOR || fixed.visual == FB_VISUAL_DIRECTCOLOR else {
            throw refusal(fixed.visual <= FB_VISUAL_MONO10 ? "a monochrome device" : "a palette device")
        }
        func channel(_ field: fb_bitfield) -> PixelFormat.Channel {
            PixelFormat.Channel(offset: Int(clamping: field.offset), length: Int(clamping: field.length))
        }
        let claimed: PixelFormat? = PixelFormat(
            bytesPerPixel: Int(clamping: (variable.bits_per_pixel &+ 7) / 8), red: channel(variable.red),
            green: channel(variable.green),
            blue: channel(variable.blue), hasAlpha: variable.transp.length > 0)
        guard let format = override ?? claimed else {
            throw refusal("in an unknown \(variable.bits_per_pixel)-bit format")
        }
        self.format = format
    }

    var name: String { String(cArray: fixed.id) }
    var size: PixelSize { PixelSize(width: Int(clamping: variable.xres), height: Int(clamping: variable.yres)) }

    /// What the driver claims, for a person who is looking for a fault.
    var summary: String {
        let channels: String = [variable.red, variable.green, variable.blue, variable.transp]
            .map { "\($0.length)@\($0.offset)" }.joined(separator: " ")
        return "\(variable.bits_per_pixel) bits, RGBA \(channels); \(fixed.line_length) bytes a line; "
            + "at \(variable.xoffset),\(variable.yoffset) in \(variable.xres_virtual)x\(variable.yres_virtual)"
    }

    var pitch: Int {
        Int(
            clamping: fixed.line_length != 0
                ? Int64(fixed.line_length) : Int64(variable.xres_virtual) * Int64(format.bytesPerPixel))
    }

    /// Mappings start at a page boundary, which the device's memory need not.
    private var lead: Int64 { Int64(fixed.smem_start % UInt(Mapping.pageSize)) }

    var mappingLength: Int { Int(clamping: lead + Int64(fixed.smem_len)) }

    /// The screenful that starts at that row of the device's virtual screen.
    func page(atRow row: UInt32, in memory: Mapping) throws(SheenError) -> Surface {
        try Surface(memory, offset: offset(ofRow: row), size: size, format: format, pitch: pitch)
    }

    private func offset(ofRow row: UInt32) -> Int {
        Int(clamping: lead &+ Int64(row) &* Int64(pitch) &+ Int64(variable.xoffset) &* Int64(format.bytesPerPixel))
    }

    /// The first row of a hidden page, if the device can pan to one, and then of the visible page.
    var pageRows: [UInt32] {
        let visible = UInt64(variable.yoffset)
        let height = UInt64(variable.yres)
        let hidden: UInt64 = visible >= height ? 0 : visible + height
        let fits: Bool =
            hidden + height <= variable.yres_virtual && (hidden + height) &* UInt64(pitch) <= fixed.smem_len
        let canPan: Bool = fixed.ypanstep > 0 && hidden % UInt64(fixed.ypanstep) == 0 && fits
        return canPan ? [UInt32(hidden), variable.yoffset] : [variable.yoffset]
    }

    /// Whether the two differ at most in where they are panned to.
    func hasLayout(of other: FbdevGeometry) -> Bool {
        size == other.size && format == other.format && pitch == other.pitch
            && fixed.smem_start == other.fixed.smem_start
    }
}

extension Device {
    func screenInfo() throws(SheenError) -> fb_var_screeninfo {
        try exchange(FBIOGET_VSCREENINFO, fb_var_screeninfo(), to: "read its mode")
    }
}
